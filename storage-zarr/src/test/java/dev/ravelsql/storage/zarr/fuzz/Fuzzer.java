package dev.ravelsql.storage.zarr.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Runs Jazzer in a JVM of its own, with a small heap, so that a crash, a hang or a wild allocation fails the test.
 * The run is short and seeded; {@code -Dravel.fuzz.seconds=60} makes it long and random.
 */
public final class Fuzzer {
    private Fuzzer() {}

    /**
     * Fails if any mutation of the seeds makes the target throw.
     *
     * @param target has a {@code public static void fuzzerTestOneInput(byte[])}
     */
    public static void run(Class<?> target, List<byte[]> seeds, int runs, Path folder)
            throws IOException, InterruptedException {
        Path corpus = Files.createDirectory(folder.resolve("seeds"));
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(corpus.resolve("seed-" + i), seeds.get(i));
        }
        Path findings =
                Files.createDirectories(Path.of("target", "fuzz-findings").toAbsolutePath());
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:+EnableDynamicAgentLoading",
                "--enable-native-access=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + target.getName(),
                "--instrumentation_includes=dev.ravelsql.storage.**",
                "--custom_hook_includes=dev.ravelsql.storage.**",
                "--reproducer_path=" + findings,
                "-artifact_prefix=" + findings + File.separator,
                "-timeout=30",
                "-print_final_stats=1"));
        int seconds = Integer.getInteger("ravel.fuzz.seconds", 0);
        command.addAll(seconds > 0 ? List.of("-max_total_time=" + seconds) : List.of("-seed=1", "-runs=" + runs));
        command.add(corpus.toString());
        Path log = findings.resolve(target.getSimpleName() + ".log");
        Process jazzer = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(jazzer.waitFor(seconds + 300L, TimeUnit.SECONDS))
                    .as("Jazzer ended")
                    .isTrue();
        } finally {
            jazzer.destroyForcibly();
        }
        String output = new String(Files.readAllBytes(log), UTF_8);
        assertThat(jazzer.exitValue())
                .as(() -> output.substring(Math.max(0, output.length() - 6000)))
                .isZero();
        // With no new coverage, either nothing was mutated or nothing was instrumented.
        assertThat(output).containsPattern("stat::new_units_added: +[1-9]");
    }
}

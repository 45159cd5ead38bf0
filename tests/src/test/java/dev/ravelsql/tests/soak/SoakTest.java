package dev.ravelsql.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.tests.support.ForkedJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads the process's memory from /proc")
class SoakTest {
    @Test
    void anEngineUnderLoadStaysRightAndLeaksNothing(@TempDir Path folder) throws IOException, InterruptedException {
        long seconds = Long.getLong("ravel.soak.seconds", 20);
        List<String> flags = List.of("-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", ForkedJvm.VECTOR_MODULE);
        String summary = ForkedJvm.run(
                        folder,
                        Duration.ofSeconds(seconds).plusMinutes(5),
                        flags,
                        Soak.class,
                        folder.toString(),
                        Long.toString(seconds))
                .output();
        System.out.print(summary);
        assertThat(summary).contains("No wrong answer");
    }
}

package dev.ravelsql.tests;

import dev.ravelsql.cli.Main;
import dev.ravelsql.parser.ScriptPiece;
import dev.ravelsql.parser.ScriptSplitter;
import dev.ravelsql.parser.SqlParser;
import dev.ravelsql.tests.support.ForkedJvm;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The SQL examples of each page run in order, in one command, from the project's root. An example that names a URL is
 * only parsed.
 */
class ManualTest {
    private static final Pattern EXAMPLE = Pattern.compile("^```sql\n(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Ravel.ROOT.resolve("docs"));
                Stream<Path> top = Files.list(Ravel.ROOT)) {
            return Stream.concat(top, docs)
                    .filter(page -> page.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void examplesRun(Path page, @TempDir Path scratch) throws IOException, InterruptedException {
        StringJoiner script = new StringJoiner("\n;\n");
        for (String example : EXAMPLE.matcher(Files.readString(page))
                .results()
                .map(match -> match.group(1))
                .toList()) {
            for (ScriptPiece statement : ScriptSplitter.split(example)) {
                SqlParser.parse(statement.text());
                if (!example.contains("://")) {
                    script.add(statement.text());
                }
            }
        }
        if (script.length() > 0) {
            ForkedJvm.run(
                    scratch, List.of(ForkedJvm.VECTOR_MODULE), Main.class, "--format", "none", "-c", script.toString());
        }
    }
}

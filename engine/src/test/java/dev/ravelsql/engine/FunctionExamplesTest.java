package dev.ravelsql.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class FunctionExamplesTest {
    private static final Pattern LAST_CELL = Pattern.compile("\\| `([^`]+)` \\|$", Pattern.MULTILINE);

    @TestFactory
    Stream<DynamicTest> eachScalarExampleOfTheReferenceRuns() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("ravel.root"), "docs", "functions.md"));
        List<String> examples = LAST_CELL
                .matcher(page.substring(0, page.indexOf("## Aggregates")))
                .results()
                .map(cell -> cell.group(1).replace("\\|", "|"))
                .toList();
        assertThat(examples).hasSizeGreaterThan(100);
        Engine engine = Engine.create();
        return examples.stream()
                .map(example -> DynamicTest.dynamicTest(example, () -> {
                    try (Result result = engine.query("SELECT " + example)) {
                        assertThat(result.stream().count()).isEqualTo(1);
                    }
                }))
                .onClose(engine::close);
    }
}

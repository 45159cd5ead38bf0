package dev.ravelsql.exec.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.exec.function.window.Windows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps {@code docs/functions.md} the same as the declarations. */
class ReferenceTest {
    private static final Path PAGE = Path.of(System.getProperty("ravel.root"), "docs", "functions.md");
    private static final String REGENERATE =
            "mvn -pl exec -am test -Dtest=ReferenceTest -Dsurefire.failIfNoSpecifiedTests=false -Dravel.regenerate=true";

    @Test
    void theReferenceIsUpToDate() throws IOException {
        if (Boolean.getBoolean("ravel.regenerate")) {
            Files.writeString(PAGE, reference());
        }
        assertThat(PAGE)
                .content(UTF_8)
                .as("To regenerate the page: " + REGENERATE)
                .isEqualToNormalizingNewlines(reference());
    }

    private static String reference() throws IOException {
        StringBuilder page = new StringBuilder("<!-- Generated from the declarations by: " + REGENERATE + " -->\n");
        try (InputStream introduction = requireNonNull(ReferenceTest.class.getResourceAsStream("introduction.md"))) {
            page.append(new String(introduction.readAllBytes(), UTF_8));
        }
        FunctionLibrary.scalarTopics().forEach((topic, declarations) -> table(page, topic, declarations));
        table(page, "Aggregates", FunctionLibrary.standard().aggregateDeclarations());
        table(page, "Windows", Windows.all());
        return page.toString();
    }

    private static void table(StringBuilder page, String topic, List<? extends Declaration<?>> declarations) {
        page.append("\n## ").append(topic).append("\n\n| Syntax | Result | Example |\n|---|---|---|\n");
        for (Declaration<?> declaration : declarations) {
            String aliases = declaration.names().stream()
                    .skip(1)
                    .filter(alias -> !declaration.syntax().contains(alias + "("))
                    .map(ReferenceTest::code)
                    .collect(Collectors.joining(", "));
            page.append("| %s | %s%s | %s |\n"
                    .formatted(
                            code(declaration.syntax()).replace(" or ", "` or `"),
                            declaration.summary(),
                            aliases.isEmpty() ? "" : " Also " + aliases + ".",
                            code(declaration.example())));
        }
    }

    private static String code(String text) {
        return "`" + text.replace("|", "\\|") + "`";
    }
}

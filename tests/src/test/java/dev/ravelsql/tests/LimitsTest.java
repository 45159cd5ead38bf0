package dev.ravelsql.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever the parser lets through, every later stage can take. */
class LimitsTest {
    @RegisterExtension
    final Ravel ravel = new Ravel();

    @BeforeEach
    void attach(@TempDir Path store) throws IOException {
        ravel.attach(
                "g",
                Grid.of(List.of(Variable.of("v", Encoding.FLOAT64, List.of(new Dimension("x", 3)), _ -> 1)))
                        .write(store));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            (                   | v = 1 | )
            NOT NOT             | v = 1 | ''
            COALESCE(           | v = 1 | , FALSE)
            CASE WHEN x >= 0 THEN | v = 1 | END
            0 +                 | v = 1 | ''
            ''                  | TRUE  | ::BOOLEAN
            x >= 0 AND (v = 2 OR | v = 1 | )
            """)
    void nestingIsAnsweredOrRefusedAtEveryDepth(String open, String core, String close) {
        IntFunction<String> nested = depth ->
                "SELECT COUNT(*) FROM g WHERE " + (open + " ").repeat(depth) + core + (" " + close).repeat(depth);
        ravel.assertQuery(nested.apply(20), "3");
        for (int depth = 30; depth < 30_000; depth += depth / 2) {
            try {
                ravel.assertQuery(nested.apply(depth), "3");
            } catch (RavelException e) {
                assertThat(e.code())
                        .as("at depth %d: %s", depth, e.getMessage())
                        .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
            }
        }
    }

    @Test
    void longListsAreNotDeep() {
        String numbers = IntStream.range(1, 5000).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        ravel.assertQuery("SELECT COUNT(*) FROM g WHERE x IN (%s) AND v IN (%s)".formatted(numbers, numbers), "2");
    }

    @Test
    void aHugeStatementIsRefused() {
        ravel.assertFails("SELECT '" + "a".repeat(32 << 20) + "'", ErrorCode.LIMIT_EXCEEDED);
    }
}

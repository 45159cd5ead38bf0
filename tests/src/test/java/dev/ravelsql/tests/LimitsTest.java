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
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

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

    /** Each gives the one value 1 at any size. */
    static Stream<IntFunction<String>> growingQueries() {
        String one = "(SELECT 1 a)";
        return Stream.of(
                n -> "SELECT " + "(SELECT ".repeat(n) + "1" + ")".repeat(n),
                n -> "SELECT " + "(SELECT ".repeat(n) + "a" + ")".repeat(n) + " FROM " + one,
                n -> "SELECT " + "(SELECT max(v) FROM g WHERE x < a + ".repeat(n) + "a" + ")".repeat(n) + " FROM "
                        + one,
                n -> "SELECT (" + "true IN (SELECT ".repeat(n) + "a = 1" + " FROM g)".repeat(n) + ")::INT FROM " + one,
                n -> "SELECT 1 FROM " + one + " WHERE true" + " AND EXISTS (FROM g WHERE x = a)".repeat(n),
                n -> "SELECT greatest(" + repeat(n, "(SELECT min(v) FROM g)", ", ") + ")::INT",
                n -> "SELECT a FROM " + one + (" JOIN " + one + " USING (a)").repeat(n),
                n -> "SELECT a FROM " + one + (" FULL JOIN " + one + " USING (a)").repeat(n),
                n -> "SELECT 1" + " UNION SELECT 1".repeat(n),
                n -> "SELECT 1" + " UNION SELECT 2 EXCEPT SELECT 2".repeat(n),
                n -> "SELECT greatest(" + repeat(n, "rank() OVER (ORDER BY a + %1$d)", ", ") + ") FROM " + one,
                n -> "WITH t0 AS " + one + repeat(n, ", t%2$d AS (SELECT a FROM t%1$d)", "") + " FROM t" + n,
                n -> "WITH t0 AS " + one + repeat(n, ", t%2$d AS (SELECT a FROM t%1$d JOIN t%1$d u USING (a))", "")
                        + " FROM t" + n,
                n -> "WITH t0 AS " + one + repeat(n, ", t%2$d AS NOT MATERIALIZED (FROM t%1$d UNION FROM t%1$d)", "")
                        + " FROM t" + n);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("growingQueries")
    void queryIsAnsweredUntilItIsRefused(IntFunction<String> query) {
        ravel.assertQuery(query.apply(5), "1");
        for (int size : new int[] {30, 90, 240, 3000}) {
            try {
                ravel.assertQuery(query.apply(size), "1");
            } catch (RavelException e) {
                assertThat(e.code()).as("at size %d: %s", size, e.getMessage()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
            }
        }
    }

    @Test
    void manyTablesJoin() {
        ravel.assertQuery(
                "SELECT count(*) FROM g t0, " + repeat(63, "g t%2$d", ", ") + " WHERE "
                        + repeat(63, "t%d.x = t%d.x", " AND "),
                "3");
    }

    @Test
    void manyValuesAreOneTable() {
        ravel.assertQuery(
                "SELECT count(*), sum(col1) FROM (VALUES " + repeat(30_000, "('%d', %d)", ", ") + ")",
                "30000|450015000");
    }

    /** Fills a pattern with each number from 0, and the one after it. */
    private static String repeat(int count, String pattern, String separator) {
        return IntStream.range(0, count)
                .mapToObj(i -> pattern.formatted(i, i + 1))
                .collect(Collectors.joining(separator));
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

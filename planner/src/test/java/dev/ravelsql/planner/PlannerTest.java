package dev.ravelsql.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.parser.SqlParser;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PlannerTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            SELECT 1 + 2 -> Project [3 AS "(1 + 2)"] | Scan one row []
            SELECT 1 // 0 a -> Project [1 // 0 AS a] | Scan one row []
            FROM t -> Scan t [x, y, day, depth, v, f]
            SELECT T.X FROM s.t -> Scan t [x]
            SELECT u.a FROM t u(a) -> Project [x AS a] | Scan t [x]
            SELECT x FROM read(data, Group := 1 + 1) -> Scan read[group]data+2 [x]
            SELECT COUNT(*) FROM t -> Project ["count(*)" AS "count_star()"] | Aggregate dense [count(*)] | Scan t []
            SELECT x + 1 a, a + 1 b FROM t WHERE a > 2 -> Project [x + 1 AS a, (x + 1) + 1 AS b] | Scan t [x] | - axes: (x + 1) > 2
            SELECT f FROM t WHERE f = 0.1 AND f < '2' -> Filter (f = 0.1) AND (f < 2.0) | Scan t [f]
            SELECT v FROM t WHERE day = DATE '2000-02-30' -> Scan t [v] | - axes: day = TIMESTAMP('360_day') '2000-02-30 00:00:00'
            SELECT v FROM t ORDER BY x DESC NULLS FIRST LIMIT 1 + 1 -> Project [v] | TopN 2 by [x DESC NULLS FIRST] | Project [v, x] | Scan t [x, v]
            SELECT y x FROM t ORDER BY x -> Sort [x] | Project [y AS x] | Scan t [y]
            SELECT x, y FROM t ORDER BY ALL DESC LIMIT NULL -> Sort [x DESC, y DESC] | Scan t [x, y]
            SELECT DISTINCT v FROM t -> Aggregate hashed [] by [v] | Scan t [v]
            SELECT depth, sum(v) s FROM t GROUP BY ALL -> Project [depth, "sum(v)" AS s] | Aggregate dense [sum(v)] by [depth] | Scan t [depth, v]
            SELECT sum(v) v FROM t GROUP BY x HAVING v > 1 AND sum(v) < 9 AND x = 1 -> Project ["sum(v)" AS v] | Filter ("sum(v)" > 1) AND ("sum(v)" < 9) | Aggregate dense [sum(v)] by [x] | Scan t [x, v] | - axes: x = 1
            SELECT x * 2 x FROM t GROUP BY 1 HAVING x * 2 > 1 AND x < 9 -> Project ["x * 2" AS x] | Aggregate dense [] by [x * 2] | Scan t [x] | - axes: ((x * 2) > 1) AND ((x * 2) < 9)
            SELECT a FROM (SELECT x a, sum(v) FROM t GROUP BY x) -> Project [x AS a] | Aggregate dense [] by [x] | Scan t [x]
            SELECT CASE x WHEN 1 THEN NULLIF(y, 2) END a FROM t -> Project [CASE WHEN x = 1 THEN CASE WHEN y = 2 THEN NULL ELSE y END ELSE NULL END AS a] | Scan t [x, y]
            """)
    void plans(String sql, String plan) {
        assertThat(Fixture.text(Fixture.plan(sql, true))).isEqualTo(plan);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            SELECT v FROM t WHERE x = ? -> 1 -> 2 -> Scan t [v] | - axes: x = 2
            SELECT f FROM t WHERE f < ? -> 1 -> 0.1 -> Filter f < 0.1 | Scan t [f]
            SELECT v FROM t WHERE day = ? -> 2000-01-01 -> 2000-02-30 -> Scan t [v] | - axes: day = TIMESTAMP('360_day') '2000-02-30 00:00:00'
            SELECT v FROM t WHERE x = ? -> 1 -> one -> plan again
            SELECT ? AS p -> 1 -> 2 -> plan again
            """)
    void aTemplateServesOtherValuesThatBindAlike(String sql, String first, String second, String plan) {
        Function<String, Planner> given =
                text -> Fixture.planner(true, new Expr.Constant(Value.of(text), Primitive.VARCHAR));
        Optional<PlanNode> filled = given.apply(second).fill(given.apply(first).template(Fixture.parse(sql)));
        assertThat(filled.map(Fixture::text).orElse("plan again")).isEqualTo(plan);
    }

    @Test
    void withoutGridRulesEverythingIsRows() {
        assertThat(Fixture.text(Fixture.plan("SELECT x FROM t WHERE x = 1 GROUP BY x", false)))
                .isEqualTo("Aggregate hashed [] by [x] | Filter x = 1 | Scan t [x] as rows");
    }

    @Test
    void parameterTakesItsNeighboursType() {
        PlanNode plan = Fixture.plan("SELECT f = ? FROM t", true, new Expr.Constant(Value.of(0.1), Primitive.DOUBLE));
        assertThat(((Project) plan).expressions().getFirst().children())
                .endsWith(new Expr.Constant(Value.of(0.1f), Primitive.FLOAT));
    }

    @Test
    void numbersAreExactWhileATypeHoldsThem() {
        String sql = "SELECT 2147483647, -9223372036854775808, 9223372036854775808, 273.15, 1e0, 0.1234567890123456789";
        assertThat(Fixture.plan(sql, true).fields())
                .extracting(field -> field.type().toString())
                .containsExactly("INTEGER", "BIGINT", "UBIGINT", "DECIMAL(5,2)", "DOUBLE", "DOUBLE");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            SELECT dept FROM t -> 8: There is no column dept. Did you mean depth?
            SELECT "deep sea" FROM t -> 8: There is no column "deep sea". Did you mean depth? Double quotes make a name
            SELECT t.x FROM t u -> 8: FROM has no table t. Did you mean u?
            SELECT cuont(*) FROM t -> 8: There is no function cuont. Did you mean count?
            SELECT 1::intger -> 11: There is no type intger. Did you mean integer?
            SELECT 1 FROM u -> 15: No such table.
            SELECT x + y FROM t GROUP BY x -> 12: Column y must be in GROUP BY
            SELECT x FROM t ORDER BY sum(v) -> 8: Column x must be in GROUP BY
            SELECT sum(v) s FROM t WHERE s > 1 -> 30: An aggregate can't be used in WHERE.
            SELECT sum(sum(v)) FROM t -> 12: An aggregate can't be used in another aggregate.
            SELECT sum(v) FROM t GROUP BY 1 -> 31: An aggregate can't be used in GROUP BY.
            SELECT x FROM t ORDER BY 2 -> 26: A number in ORDER BY names a selected column
            SELECT DISTINCT x FROM t ORDER BY y -> 35: With DISTINCT
            SELECT a FROM (SELECT x a, y a FROM t) -> 8: More than one column is called a
            SELECT random() r FROM t WHERE r > 1 -> 32: r would have a new value
            SELECT TIMESTAMP '2000-02-30' -> 8: '2000-02-30' is not a valid TIMESTAMP.
            FROM t WHERE day > DATE '2000-01-31' -> 20: '2000-01-31' is not a valid TIMESTAMP('360_day').
            FROM t WHERE day > COALESCE(DATE '2000-01-01') -> 18: TIMESTAMP('360_day') and DATE have no common type
            FROM t LIMIT -1 -> 14: LIMIT can't be negative.
            FROM t LIMIT random() -> 14: LIMIT must be a constant.
            SELECT ? -> 8: Parameter 1 has no value.
            """)
    void refuses(String sql, String message) {
        assertThatThrownBy(() -> Fixture.plan(sql, true)).hasMessageStartingWith("line 1, column " + message);
    }

    static Stream<String> large() {
        int deep = SqlParser.MAX_DEPTH - 5;
        return Stream.of(
                "SELECT x" + " + x".repeat(deep) + " FROM t GROUP BY 1 ORDER BY 1",
                "FROM t WHERE x" + " NOT IN (1)".repeat(deep / 2),
                "SELECT x + x x FROM (".repeat(deep) + "FROM t" + ")".repeat(deep) + " WHERE x > 1",
                "SELECT x + 1 + 1 + 1 x FROM (".repeat(deep) + "FROM t" + ")".repeat(deep) + " WHERE x > 1",
                "SELECT DISTINCT x FROM (".repeat(60) + "FROM t"
                        + ") WHERE x > 1 GROUP BY x HAVING count(*) > 1 ORDER BY x + 1 LIMIT 5 OFFSET 1".repeat(60),
                "FROM t WHERE " + many(" OR ", i -> "x=" + i + " AND y=" + i),
                "FROM t WHERE " + many(" AND ", i -> "x<>" + i),
                "FROM t WHERE f IN (" + many(",", Integer::toString) + ")");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("large")
    void largeStatementPlansOnAnOrdinaryStack(String sql) throws Exception {
        FutureTask<String> planning = new FutureTask<>(() -> Fixture.text(Fixture.plan(sql, true)));
        Thread.ofPlatform().stackSize(1 << 20).start(planning);
        assertThat(planning.get()).contains("Scan t");
    }

    static Stream<String> exploding() {
        return Stream.of(
                "SELECT " + "NULLIF(".repeat(60) + "x" + ", 1)".repeat(60) + " FROM t",
                "SELECT x a0, " + many(",", i -> "a%d+a%d a%d".formatted(i, i, i + 1)) + " FROM t",
                "SELECT x a0, " + many(",", i -> "a%d+1 a%d".formatted(i, i + 1)) + " FROM t",
                "SELECT *, * FROM (".repeat(60) + "FROM t" + ")".repeat(60));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("exploding")
    void statementThatExplodesIsRefused(String sql) {
        assertThatThrownBy(() -> Fixture.plan(sql, true))
                .isInstanceOfSatisfying(
                        RavelException.class, error -> assertThat(error.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    private static String many(String separator, IntFunction<String> term) {
        return IntStream.range(0, 10_000).mapToObj(term).collect(Collectors.joining(separator));
    }
}

package dev.ravelsql.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreparedQueryTest extends EngineFixture {
    private static final List<Object> VALUES = Arrays.asList(
            0.1,
            2.5,
            1,
            2,
            null,
            300,
            1L << 40,
            (byte) 2,
            0.1f,
            new BigDecimal("0.10"),
            new BigDecimal("2.5"),
            "2",
            "0.1",
            "x",
            "2020-01-02",
            "2020-02-30",
            LocalDate.of(2020, 1, 2),
            LocalDateTime.of(2020, 1, 2, 6, 0),
            Instant.parse("2020-01-02T00:00:00Z"),
            true,
            Double.NaN,
            2.5,
            1);

    /** CREATE TABLE AS writes its parameters in as literals, and keeps no plan. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n FROM t WHERE f = $1",
                "SELECT n FROM t WHERE $1 > n",
                "SELECT n FROM t WHERE n + $1 > 2",
                "SELECT n FROM t WHERE f BETWEEN $1 - 1 AND $1",
                "SELECT n FROM t WHERE $1 BETWEEN n AND 2",
                "SELECT n FROM t WHERE at >= $1",
                "SELECT n FROM t WHERE at < $1 + INTERVAL 1 DAY",
                "SELECT n FROM t WHERE s = $1 OR $1 IS NULL",
                "SELECT n FROM t WHERE n = CAST($1 AS INTEGER)",
                "SELECT n FROM t WHERE n IN ($1, 3)",
                "SELECT $1 AS p FROM t WHERE n <> $1",
                "SELECT n FROM t WHERE n > (SELECT min(n) FROM t WHERE f >= $1)",
                "SELECT n FROM t a WHERE EXISTS (FROM t b WHERE b.n > a.n + $1)",
                "WITH w AS MATERIALIZED (SELECT n FROM t WHERE n >= $1) SELECT n FROM w UNION ALL SELECT n FROM w",
                "SELECT n FROM t ORDER BY n LIMIT $1",
                "SELECT i FROM c WHERE i <= $1"
            })
    void aKeptPlanGivesWhatLiteralsGive(String sql) throws IOException {
        engine.attach("c", counter(5));
        rows("CREATE TABLE t (n TINYINT, f FLOAT, s VARCHAR, \"at\" TIMESTAMP)");
        rows(
                "INSERT INTO t VALUES (1, 0.1, '2', '2020-01-01'), (2, 2.5, 'x', '2020-01-02'), (3, NULL, NULL, '2020-01-03')");
        String text = sql.replace(" at ", " \"at\" ");
        PreparedQuery prepared = engine.prepare(text);
        Set<String> outcomes = new HashSet<>();
        for (Object value : VALUES) {
            String expected = outcome(() -> {
                rows("CREATE OR REPLACE TABLE expected AS " + text, value);
                return engine.query("FROM expected");
            });
            assertThat(outcome(() -> prepared.query(value))).as("%s", value).isEqualTo(expected);
            outcomes.add(expected);
        }
        assertThat(outcomes).hasSizeGreaterThan(2);
    }

    @Test
    void namesTakeAMapOrTheOrderOfFirstUse() {
        PreparedQuery query = engine.prepare("SELECT :b::INTEGER - $a * $b");
        assertThat(outcome(() -> query.query(Map.of("a", 2, "b", 5)))).isEqualTo("[-5]");
        assertThat(outcome(() -> query.query(2, 5))).isEqualTo("[-8]");
        assertFails(ErrorCode.INVALID_ARGUMENT, "[b, a]", () -> query.query(Map.of("a", 2, "c", 5)));
        assertFails(ErrorCode.SYNTAX_ERROR, "not both", () -> engine.prepare("SELECT $a, ?"));
    }

    @Test
    void followsAppendsRewrittenMetadataAndAttachments() throws IOException {
        rows("ATTACH '" + counter(3) + "' AS c (TABLES (line (i)))");
        String sql = "SELECT sum(v)::INTEGER FROM line WHERE i >= ?";
        PreparedQuery query = engine.prepare(sql);
        Consumer<String> gives = expected -> {
            assertThat(outcome(() -> query.query(1))).isEqualTo(expected);
            assertThat(outcome(() -> engine.query(sql, 1))).isEqualTo(expected);
        };
        gives.accept("[14]");
        counter(11);
        gives.accept("[70]");
        uniformStore(11, 20, "{}");
        gives.accept("[200]");
        rows("DETACH c");
        gives.accept("UNKNOWN_NAME");
        engine.attach("line", counter(2));
        gives.accept("[7]");
    }

    @Test
    void followsTablesAndViews() {
        rows("CREATE TABLE t AS SELECT 1 AS n");
        rows("CREATE VIEW w AS FROM t");
        PreparedQuery query = engine.prepare("SELECT n FROM w WHERE n > ?");
        assertThat(outcome(() -> query.query(0))).isEqualTo("[1]");
        rows("INSERT INTO t VALUES (2)");
        assertThat(outcome(() -> query.query(0))).isEqualTo("[1, 2]");
        rows("CREATE OR REPLACE TABLE t AS SELECT 'x' AS s, 2.5 AS n");
        assertThat(outcome(() -> query.query(0))).isEqualTo("[2.5]");
        rows("CREATE OR REPLACE VIEW w AS SELECT 9 AS n");
        assertThat(outcome(() -> query.query(0))).isEqualTo("[9]");
    }

    @Test
    void theClockAndRandomNumbersMoveOn() {
        for (String sql : List.of("SELECT now()", "SELECT random()")) {
            PreparedQuery query = engine.prepare(sql);
            assertThat(Stream.generate(() -> outcome(query::query)).limit(100).distinct())
                    .hasSizeGreaterThan(1);
        }
    }

    @Test
    void threadsShareAQueryButNotItsValues() throws IOException {
        engine.attach("c", counter(1000));
        PreparedQuery query = engine.prepare("SELECT i FROM c WHERE i = ?");
        IntStream.range(0, 1000)
                .parallel()
                .forEach(i -> assertThat(outcome(() -> query.query(i))).isEqualTo("[" + i + "]"));
    }

    @Test
    void warmingUpRunsItsQueriesAndLeavesNoTable() {
        Engine.warmUp(Duration.ZERO);
        assertThat(rows("SHOW TABLES")).isEmpty();
    }

    private static String outcome(Supplier<Result> query) {
        try (Result result = query.get()) {
            return result.stream().map(row -> row.getString(0)).toList().toString();
        } catch (RavelException e) {
            return e.code().name();
        }
    }
}

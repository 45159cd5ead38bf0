package dev.ravelsql.tests.logic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * SQLite's files {@code select1} to {@code select5}. No query is skipped.
 *
 * <p>There is one difference of dialect: SQLite's {@code /} of integers drops the remainder, which Ravel and DuckDB
 * write {@code //}. So a query with {@code /} must give DuckDB's answer as it stands, and SQLite's with {@code //}.
 */
@EnabledIfSystemProperty(named = "ravel.sqllogictest", matches = "true", disabledReason = "needs -Psqllogictest")
class SqlLogicTest {
    private static final int MOST_FAILURES = 10;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @ParameterizedTest
    @CsvSource({"select1, 1000", "select2, 1000", "select3, 3320", "select4, 2832", "select5, 732"})
    void passes(String file, int queryCount) throws IOException, SQLException {
        List<String> failures = new ArrayList<>();
        int queries = 0;
        try (Oracle duckdb = new Oracle()) {
            for (LogicScript.Step step : read(file)) {
                switch (step) {
                    case LogicScript.Statement(String sql) -> {
                        ravel.execute(sql);
                        duckdb.execute(sql);
                    }
                    case LogicScript.Query query -> {
                        queries++;
                        try {
                            check(query, duckdb);
                        } catch (RavelException | AssertionError e) {
                            failures.add(
                                    "%s.test:%d%n%s%n%s".formatted(file, query.line(), query.sql(), e.getMessage()));
                        }
                    }
                }
            }
        }
        assertThat(failures.stream()
                        .sorted(Comparator.comparingInt(String::length))
                        .limit(MOST_FAILURES))
                .as("the shortest of %d failures", failures.size())
                .isEmpty();
        assertThat(queries).isEqualTo(queryCount);
    }

    private void check(LogicScript.Query query, Oracle duckdb) throws SQLException {
        List<List<String>> rows = answer(query.sql().replace("/", "//"));
        assertThat(query.isAnsweredBy(rows))
                .withFailMessage(() -> "SQLite gives " + query.expected() + ", but Ravel " + rows)
                .isTrue();
        if (query.sql().contains("/")) {
            // A query has a sort mode where its ORDER BY leaves ties, and then order must not count.
            String shown = query.sortMode().equals("nosort") ? query.sql() : "in any order";
            ravel.query(query.sql()).assertMatches(duckdb.query(query.sql()), shown);
        }
    }

    private List<List<String>> answer(String sql) {
        try (Result result = ravel.engine().query(sql)) {
            return result.stream()
                    .map(row -> IntStream.range(0, result.columns().size())
                            .mapToObj(column -> spell(row, column))
                            .toList())
                    .toList();
        }
    }

    private static String spell(Row row, int column) {
        String text = Objects.requireNonNullElse(row.getString(column), "NULL");
        return text.isEmpty() ? "(empty)" : text;
    }

    private static List<LogicScript.Step> read(String file) throws IOException {
        try (InputStream in = SqlLogicTest.class.getResourceAsStream("/test/" + file + ".test")) {
            return LogicScript.parse(
                    new String(in.readAllBytes(), UTF_8).lines().toList());
        }
    }
}

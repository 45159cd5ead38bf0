package dev.ravelsql.tests.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.engine.Result;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which windows stay on the grid, and that those need no more memory for a long axis. */
class AxisWindowTest {
    @RegisterExtension
    final Ravel ravel = new Ravel();

    @TempDir
    Path folder;

    private Grid attach(int steps, int side, List<Integer> chunks, LongToDoubleFunction hours) throws IOException {
        Dimension time = new Dimension("time", steps);
        List<Dimension> all = List.of(time, new Dimension("y", side), new Dimension("x", side));
        Grid grid = Grid.of(List.of(
                Variable.of("v", Encoding.FLOAT32, all, cell -> (double) (cell * 7919 % 101))
                        .chunked(chunks),
                Variable.coordinate(time, Encoding.TIME, hours)));
        ravel.attach("g", grid.write(folder.resolve("g.zarr")));
        return grid;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            even   | lag(v) OVER w               | | along
            even   | row_number() OVER w         | WHERE x + y < 3 | along
            even   | sum(v) OVER w               | WHERE v > 50 | along
            even   | avg(v) OVER (ORDER BY time DESC ROWS 3 PRECEDING) | WHERE x = 1 AND y = 2 | along
            even   | avg(v) OVER (w RANGE INTERVAL 5 HOUR PRECEDING) | | along
            uneven | avg(v) OVER (w ROWS 5 PRECEDING) | | along
            uneven | avg(v) OVER (w RANGE INTERVAL 5 HOUR PRECEDING) | | falls back
            even   | lag(v) OVER w               | WHERE v > 50 | falls back
            tied   | sum(v) OVER w               | | falls back
            even   | sum(v) OVER (PARTITION BY y ORDER BY time) | | sorted
            even   | median(v) OVER w            | | sorted
            even   | count(v) OVER (w RANGE INTERVAL 1 MONTH PRECEDING) | | falls back
            even   | avg(v) OVER (PARTITION BY x, hour(time)) | | joined
            """)
    void choosesHowToRun(String hours, String call, String where, String expected) throws IOException, SQLException {
        Grid grid = attach(
                400,
                3,
                List.of(48, 2, 3),
                switch (hours) {
                    case "even" -> step -> 7.0 * (double) step;
                    case "uneven" -> step -> (double) (3 * step + step % 3);
                    default -> step -> Math.floor((double) step / 2);
                });
        String sql = "SELECT time, y, x, %s FROM g %s WINDOW w AS (PARTITION BY y, x ORDER BY time) ORDER BY 1, 2, 3, 4"
                .formatted(call, Objects.requireNonNullElse(where, ""));
        String plan = explain(sql);
        String actual = plan.contains("ran sorted")
                ? "falls back"
                : plan.contains("Window along an axis")
                        ? "along"
                        : plan.contains("Window") ? "sorted" : plan.contains("Aggregate dense") ? "joined" : plan;
        assertThat(actual).as(plan).isEqualTo(expected);
        try (Oracle oracle = new Oracle()) {
            oracle.load("g", grid);
            ravel.query(sql).assertMatches(oracle.query(sql), sql);
        }
    }

    private String explain(String sql) {
        try (Result result = ravel.engine().query("EXPLAIN ANALYZE " + sql)) {
            return result.stream().map(row -> row.getString(0)).collect(Collectors.joining("\n"));
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 50, 50, ASC", "600, 10, 10, DESC"})
    void needsNoDiskHoweverTheGridIsChunked(int steps, int rows, int columns, String direction)
            throws IOException, SQLException {
        attach(600, 50, List.of(steps, rows, columns), step -> (double) step);
        ravel.execute(
                "SET threads = 2",
                "SET memory_limit = '8MB'",
                "SET temp_directory = '" + Files.createFile(folder.resolve("not a folder")) + "'");
        String sql = """
                SELECT x, sum(a * (y + 1)), sum(b * (v + 1)), sum(c * (v + 1)) FROM (
                    SELECT y, x, v, sum(v) OVER w AS a, lead(v, 3) OVER w AS b,
                        sum(v) OVER (w ROWS BETWEEN 10 PRECEDING AND 10 FOLLOWING) AS c
                    FROM g WINDOW w AS (PARTITION BY y, x ORDER BY time %s))
                GROUP BY x ORDER BY x""".formatted(direction);
        try (Oracle oracle = new Oracle()) {
            oracle.execute("""
                    CREATE VIEW g AS SELECT i // 2500 AS time, i // 50 % 50 AS y, i % 50 AS x, (i * 7919 % 101)::FLOAT AS v
                    FROM range(600 * 2500) cells(i)""");
            ravel.query(sql).assertMatches(oracle.query(sql), sql);
        }
    }
}

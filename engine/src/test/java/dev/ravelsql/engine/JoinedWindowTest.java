package dev.ravelsql.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A filtered window's computed keys vary over every axis, and hold anything where there is no row. */
class JoinedWindowTest extends EngineFixture {
    private static final int STEPS = 3;
    private static final int ROWS = 150;
    private static final int COLUMNS = 200;
    private static final int CELLS = ROWS * COLUMNS;

    @Test
    void aKeyOfNoRowDoesNotChooseThePartnersOfItsNeighbours() {
        assertMatchesALoop("x >= y", (y, x) -> x >= y);
    }

    @Test
    void aKeyOfNoRowMayPointOutsideTheCellsThatAreRead() {
        assertMatchesALoop(
                "(x + y < 40 OR x + y > 300) AND x > 5 AND y > 5",
                (y, x) -> (x + y < 40 || x + y > 300) && x > 5 && y > 5);
    }

    private void assertMatchesALoop(String condition, BiPredicate<Integer, Integer> keeps) {
        int[] values = new Random(1).ints(STEPS * CELLS, 0, 1000).toArray();
        engine.register(
                "g",
                new Grid()
                        .dimension("t", STEPS)
                        .dimension("y", ROWS)
                        .dimension("x", COLUMNS)
                        .variable("v", values));
        long expected = IntStream.range(CELLS, values.length)
                .filter(cell -> keeps.test(cell % CELLS / COLUMNS, cell % COLUMNS))
                .mapToLong(cell -> (long) values[cell - CELLS] * values[cell])
                .sum();
        for (String keys : new String[] {"t, y * 1 AS y, x", "t + 0 AS t, y, x", "t, y, x + 0 AS x"}) {
            String sql = """
                    SELECT sum(earlier * v)
                    FROM (SELECT t, y, x, lag(v) OVER (PARTITION BY y, x ORDER BY t) AS earlier
                          FROM (SELECT %s, v FROM g WHERE %s))
                    LEFT JOIN g USING (t, y, x)""".formatted(keys, condition);
            assertThat(String.join("\n", texts("EXPLAIN ANALYZE " + sql)))
                    .contains("aligned", "along an axis")
                    .doesNotContain("ran hashed", "ran sorted");
            assertThat(row(sql).getLong(0)).as(keys).isEqualTo(expected);
        }
    }
}

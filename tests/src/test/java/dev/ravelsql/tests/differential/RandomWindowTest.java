package dev.ravelsql.tests.differential;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.tests.support.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random windows and ASOF joins give DuckDB's answer, with the grid rules on and off. It takes the same properties as
 * {@link RandomQueryTest}.
 */
class RandomWindowTest {
    private static final List<String> AXES = List.of("t", "y", "x");

    @RegisterExtension
    final Ravel ravel = new Ravel();

    static LongStream seeds() {
        long first = Long.getLong("ravel.firstSeed", 0);
        return LongStream.range(first, first + Long.getLong("ravel.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithDuckDb(long seed, @TempDir Path folder) throws IOException, SQLException {
        Dice dice = new Dice(seed);
        boolean awkward = seed % 3 == 2;
        boolean big = seed % 12 >= 9 && !awkward;
        List<Integer> lengths = !big
                ? List.of(dice.between(2, 30), dice.between(1, 6), dice.between(1, 9))
                : seed % 2 == 0 ? List.of(6, 50, 90) : List.of(9000, 1, 2);
        Grid grid = grid(dice, lengths, awkward);
        ravel.attach("g", grid.write(folder));
        RandomWindows queries = new RandomWindows(dice, AXES, awkward, big);
        try (Oracle oracle = new Oracle()) {
            oracle.load("g", grid);
            for (int i = 0; i < (big ? 6 : 30); i++) {
                RandomWindows.Case query = i % 10 == 9 ? queries.asOfJoin() : queries.window();
                String sql = query.sql();
                Rows expected = oracle.query(query.reference());
                for (boolean gridRules : new boolean[] {true, false}) {
                    ravel.execute("SET grid_rules = " + gridRules, "SET threads = " + dice.between(1, 3));
                    try {
                        ravel.query(sql).assertMatches(expected, sql);
                    } catch (AssertionError | RavelException e) {
                        throw new AssertionError(
                                "seed %d, grid_rules = %s%n%s%n%s%n%s"
                                        .formatted(seed, gridRules, sql, grid, e.getMessage()),
                                e);
                    }
                }
            }
        }
    }

    private static Grid grid(Dice dice, List<Integer> lengths, boolean awkward) {
        List<Dimension> named = IntStream.range(0, 3)
                .mapToObj(axis -> new Dimension(AXES.get(axis), lengths.get(axis)))
                .toList();
        List<Dimension> stored = dice.shuffled(named);
        List<Integer> chunks = chunks(dice, stored);
        return Grid.of(List.of(
                Variable.of("id", Encoding.INT64, stored, cell -> (double) cell).chunked(chunks),
                Variable.of(
                                "v",
                                Encoding.FLOAT32,
                                stored,
                                cell -> noise(cell, 5) == 0 ? Double.NaN : noise(cell + 9, 40) / 4.0 - 3)
                        .chunked(chunks)
                        .storing(chunk -> chunk % 5 != 3),
                Variable.of("n", Encoding.INT16, stored, cell -> noise(cell + 1, 7) - 2)
                        .chunked(dice.oneIn(3) ? chunks(dice, stored) : chunks),
                Variable.of("s", Encoding.TEXT, stored, cell -> noise(cell + 2, Encoding.WORDS.size()))
                        .chunked(chunks),
                Variable.of(
                        "label", Encoding.TEXT, List.of(named.get(1)), index -> noise(index, Encoding.WORDS.size())),
                Variable.coordinate(named.get(0), Encoding.FLOAT64, coordinate(dice, awkward)),
                Variable.coordinate(named.get(1), Encoding.FLOAT32, coordinate(dice, awkward)),
                Variable.coordinate(named.get(2), Encoding.FLOAT64, coordinate(dice, awkward))));
    }

    private static List<Integer> chunks(Dice dice, List<Dimension> dimensions) {
        return dimensions.stream()
                .map(each -> Math.ceilDiv(each.length(), dice.between(1, 5)))
                .toList();
    }

    private static LongToDoubleFunction coordinate(Dice dice, boolean awkward) {
        return switch (dice.between(0, awkward ? 6 : 3)) {
            case 0, 1 -> index -> (double) index;
            case 2 -> index -> 8 - (double) index / 2;
            case 3 -> index -> (double) (3 * index + index % 3);
            case 4 -> index -> Math.floor((double) index / 2);
            case 5 -> index -> index == 1 ? Double.NaN : (double) index;
            default -> index -> (double) (index * 17 % 31);
        };
    }

    private static int noise(long cell, int bound) {
        return new SplittableRandom(cell).nextInt(bound);
    }
}

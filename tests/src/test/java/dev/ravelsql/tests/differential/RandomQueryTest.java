package dev.ravelsql.tests.differential;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.tests.support.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random queries over random grids give DuckDB's answer on the flattened rows, however Ravel runs them. {@code
 * -Dravel.seeds=1000} runs more grids, and {@code -Dravel.firstSeed=N -Dravel.seeds=1} repeats one.
 */
class RandomQueryTest {
    private static final int QUERIES = 25;
    private static final int MANY_BATCHES = 50_000;
    private static final List<String> CACHES = List.of("16MB", "4KB", "16MB", "200KB", "0");

    @RegisterExtension
    final Ravel ravel = new Ravel();

    static LongStream seeds() {
        long first = Long.getLong("ravel.firstSeed", 0);
        return LongStream.range(first, first + Long.getLong("ravel.seeds", 24));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithDuckDb(long seed, @TempDir Path folder) throws IOException, SQLException {
        Dice dice = new Dice(seed);
        boolean big = seed % 12 == 11;
        int rank = seed % 24 == 0 ? 0 : dice.between(1, 4);
        Grid grid = new RandomGrids(dice).grid(rank, big ? MANY_BATCHES : dice.pick(List.of(6, 60, 400, 2000)));
        String table = rank == 0 ? "g.scalar" : "g";
        ravel.attach("g", ZarrWriter.age(grid.write(folder)));
        RandomQueries queries = new RandomQueries(dice, Scope.of(table, grid, dice));
        try (Oracle oracle = new Oracle()) {
            oracle.execute("CREATE SCHEMA g");
            oracle.load(table, grid);
            for (int i = 0; i < (big ? QUERIES / 2 : QUERIES); i++) {
                String sql = queries.next();
                Rows expected = oracle.query(sql);
                // Emptied, so the first run is cold and the others are warm, or else short of room.
                String cache = CACHES.get(i % CACHES.size());
                ravel.execute("SET chunk_cache = '0'", "SET chunk_cache = '" + cache + "'");
                for (boolean gridRules : new boolean[] {true, true, false}) {
                    int threads = (i % 2 == 0) == gridRules ? 1 : 3;
                    ravel.execute("SET grid_rules = " + gridRules, "SET threads = " + threads);
                    try {
                        ravel.query(sql).assertMatches(expected, sql);
                    } catch (AssertionError | RavelException e) {
                        throw new AssertionError(
                                "seed %d, grid_rules = %s, threads = %d, chunk_cache = %s%n%s%n%s%n%s"
                                        .formatted(seed, gridRules, threads, cache, sql, grid, e.getMessage()),
                                e);
                    }
                }
            }
        }
    }
}

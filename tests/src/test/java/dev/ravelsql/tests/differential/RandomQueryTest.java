package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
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
 * Random queries over random grids give DuckDB's answer on the flattened rows, however Ravel runs them.
 */
class RandomQueryTest {
    private static final int QUERIES = 25;
    private static final int MANY_BATCHES = 50_000;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    static LongStream seeds() {
        return Differential.seeds(24);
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
                Differential.assertAgrees(ravel, sql, oracle.query(sql), i, "seed " + seed + ": " + grid);
            }
        }
    }
}

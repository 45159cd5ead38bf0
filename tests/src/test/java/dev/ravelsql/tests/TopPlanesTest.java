package dev.ravelsql.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.memory.ByteSize;
import dev.ravelsql.engine.Result;
import dev.ravelsql.tests.fixture.Compression;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.DoublePredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** With no cache, a filter on floats skips cells by their top two bytes. The counts come from a plain loop. */
class TopPlanesTest {
    private static final double[] LEVELS = {
        Double.NEGATIVE_INFINITY,
        -300.5,
        -300,
        -0x1p-130,
        -0.0,
        0.0,
        0x1p-130,
        1,
        300,
        300.5,
        Double.POSITIVE_INFINITY,
        Double.NaN
    };
    private static final int ROW = 10_000;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"FLOAT32", "FLOAT64"})
    void everyBoundFindsItsRows(Encoding encoding) throws IOException {
        List<Dimension> dimensions = List.of(new Dimension("y", LEVELS.length), new Dimension("x", ROW));
        Variable levels = Variable.of("v", encoding, dimensions, cell -> LEVELS[(int) (cell / ROW)])
                .chunked(List.of(1, ROW))
                .compressed(Compression.BLOSC);
        ravel.attach("t", Grid.of(List.of(levels)).write(folder.resolve("t.zarr")));
        ravel.execute("SET chunk_cache = '0'");
        for (double bound : Arrays.copyOf(LEVELS, LEVELS.length - 1)) {
            String constant = "'" + bound + "'::" + (encoding == Encoding.FLOAT32 ? "FLOAT" : "DOUBLE");
            assertCount("v > " + constant, value -> value > bound);
            assertCount("v >= " + constant, value -> value >= bound);
            assertCount("v < " + constant, value -> value < bound);
            assertCount("v <= " + constant, value -> value <= bound);
            assertCount("v = " + constant, value -> value == bound);
        }
        ravel.assertQuery("SELECT y FROM t WHERE v < 1000 ORDER BY v DESC, x LIMIT 1", "9");
        String twoBytesOfEachCell = ByteSize.format((long) LEVELS.length * ROW * 2);
        assertThat(ravel.query("EXPLAIN ANALYZE SELECT count(*) FROM t WHERE v BETWEEN 500 AND 600")
                        .toString())
                .contains("decoded to " + twoBytesOfEachCell);
    }

    @Test
    void batchesThatCrossBlocksAreSkippedToo() throws IOException {
        // Blocks hold 131,072 cells, and batches 10,000. Matches lie just after, and just before, the end of a block.
        Set<Long> matches = Set.of(5L, 131_073L, 524_287L);
        List<Dimension> dimensions = List.of(new Dimension("y", 105), new Dimension("x", ROW));
        Variable sparse = Variable.of(
                "v", Encoding.FLOAT32, dimensions, cell -> matches.contains(cell) ? 1000.0 + (double) cell : 1);
        ravel.attach("t", Grid.of(List.of(sparse)).write(folder.resolve("t.zarr")));
        ravel.execute("SET chunk_cache = '0'");
        ravel.assertQuery(
                "SELECT y * 10000 + x, v FROM t WHERE v > 2 ORDER BY 1", "5 | 1005\n131073 | 132073\n524287 | 525287");
        try (Result result = ravel.engine().query("SELECT count(*) FROM t WHERE v > 2")) {
            result.drain();
            // Blocks 2, 5 and 6 need only two planes. Block 7's two are decoded twice, as the short last block has no
            // planes.
            assertThat(result.statistics().bytesDecoded()).isEqualTo(4L * 105 * ROW - (3 - 1) * 2 * 131_072);
        }
    }

    private void assertCount(String condition, DoublePredicate test) {
        ravel.assertQuery(
                "SELECT count(*) FROM t WHERE " + condition,
                Long.toString(Arrays.stream(LEVELS).filter(test).count() * ROW));
    }
}

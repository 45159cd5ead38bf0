package dev.ravelsql.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Conditions on an axis that is too long to pass over, or whose ranges are too many to hold. */
class LongAxisTest {
    private static final long HUGE = 10_000_000_000_000L;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @TempDir
    Path store;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i IN (1, 1000000000000, -4, NULL)                    | 2
            i NOT IN (0, 7, 9999999999999, 10000000000000)       | 9999999999997
            i NOT IN (1, NULL)                                   | 0
            i < 2 OR 9999999999990 <= i                          | 12
            i <> 5 AND i NOT BETWEEN 3 AND 102                   | 9999999999900
            CASE WHEN i < 10 THEN i > 7 ELSE i = 77 END          | 3
            i % 2 = 1 AND i BETWEEN 5000000000 AND 5000000009    | 5
            """)
    void comparisonsWithConstantsNeedNoPass(String condition, String rows) throws IOException {
        attach(HUGE, 1000);
        ravel.assertQuery("SELECT count(*) FROM long WHERE " + condition, rows);
    }

    @Test
    void aLimitStopsAnyOtherCondition() throws IOException {
        attach(HUGE, 1000);
        ravel.assertQuery("SELECT i, value FROM long WHERE i % 3 = 1 LIMIT 2", "1 | 7\n4 | 7");
    }

    @Test
    void tooManyRangesBecomeAMaskThatStillSkipsChunks() throws IOException {
        long length = 3_000_000;
        attach(length, 1_000_000);
        Files.createDirectories(store.resolve("c"));
        Files.writeString(store.resolve("c/1"), "a damaged chunk, which no row is in");
        long[] kept = LongStream.range(0, length)
                .filter(i -> i % 2 + i / 1_000_000 % 2 == 0)
                .toArray();
        String query = "SELECT count(*), sum(i), sum(value) FROM long WHERE i % 2 + i // 1000000 % 2 = 0";
        ravel.assertQuery(
                query, "%d | %d | %d".formatted(kept.length, LongStream.of(kept).sum(), 7L * kept.length));
        assertThat(ravel.query("EXPLAIN " + query).toString()).contains("i 3000000 of 3000000");
    }

    private void attach(long length, long chunkLength) throws IOException {
        Files.writeString(store.resolve("zarr.json"), """
                {"zarr_format": 3, "node_type": "array", "shape": [%d], "data_type": "int8", "fill_value": 7,
                 "chunk_grid": {"name": "regular", "configuration": {"chunk_shape": [%d]}},
                 "chunk_key_encoding": {"name": "default"}, "codecs": [{"name": "bytes"}], "dimension_names": ["i"]}
                """.formatted(length, chunkLength));
        ravel.attach("long", store);
    }
}

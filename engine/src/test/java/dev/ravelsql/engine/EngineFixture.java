package dev.ravelsql.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine for each test, which must hold no off-heap memory afterwards. */
abstract class EngineFixture {
    static final String OCEAN = Path.of(System.getProperty("ravel.root"), "examples", "ocean_climate.zarr")
            .toString();

    final Engine engine = Engine.create();

    @TempDir
    Path folder;

    @AfterEach
    void nothingLeaks() {
        assertThat(engine.bytesInUse()).isZero();
        engine.close();
    }

    List<Row> rows(String sql, Object... parameters) {
        try (Result result = engine.query(sql, parameters)) {
            return result.stream().toList();
        }
    }

    Row row(String sql, Object... parameters) {
        List<Row> rows = rows(sql, parameters);
        assertThat(rows).hasSize(1);
        return rows.getFirst();
    }

    List<String> texts(String sql, Object... parameters) {
        return rows(sql, parameters).stream().map(row -> row.getString(0)).toList();
    }

    static void assertFails(ErrorCode code, String message, ThrowingCallable action) {
        assertThatThrownBy(action)
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        RavelException.class, error -> assertThat(error.code()).isEqualTo(code));
    }

    /** A store with the columns i, which counts from 0, and v, which is 7 as none of its chunks is stored. */
    String counter(long length) throws IOException {
        return uniformStore(length, 7, """
                {"units": "K", "long_name": "Seven"}""");
    }

    String uniformStore(long length, int fill, String attributes) throws IOException {
        Path store = folder.resolve("counter.zarr");
        Path array = Files.createDirectories(store.resolve("v"));
        Files.writeString(store.resolve("zarr.json"), """
                {"zarr_format": 3, "node_type": "group", "attributes": {"title": "Counting"}}""");
        Files.writeString(array.resolve("zarr.json"), """
                {"zarr_format": 3, "node_type": "array", "shape": [%d], "data_type": "float32", "fill_value": %d,
                 "chunk_grid": {"name": "regular", "configuration": {"chunk_shape": [100000]}},
                 "chunk_key_encoding": {"name": "default"}, "dimension_names": ["i"],
                 "codecs": [{"name": "bytes", "configuration": {"endian": "little"}}],
                 "attributes": %s}""".formatted(length, fill, attributes));
        return store.toString();
    }
}

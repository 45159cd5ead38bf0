package dev.ravelsql.jmh.query;

import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Ravel with the benchmark's stores attached, reading every chunk anew. */
public final class UncachedEngine implements AutoCloseable {
    private final Engine engine = Engine.create();

    private UncachedEngine() {
        execute("SET chunk_cache = '0'");
    }

    public static UncachedEngine local(Path folder) {
        UncachedEngine ravel = new UncachedEngine();
        ravel.execute(
                "ATTACH '%s' AS era5 (TABLES (surface (time, latitude, longitude), atmosphere (time, level, latitude, longitude)))"
                        .formatted(folder.resolve("era5.zarr")));
        ravel.execute("ATTACH '%s' AS forecast".formatted(folder.resolve("forecast.zarr")));
        ravel.execute("ATTACH '%s' AS truth".formatted(folder.resolve("truth.zarr")));
        return ravel;
    }

    public static UncachedEngine remote(String url) {
        UncachedEngine ravel = new UncachedEngine();
        ravel.execute("ATTACH '%s/arco.zarr' AS era5 (TABLES (surface (time, latitude, longitude)))".formatted(url));
        return ravel;
    }

    public void execute(String sql) {
        engine.query(sql).close();
    }

    /** Computes the whole result as Arrow batches, and counts its rows. */
    public long run(Query query) throws IOException {
        try (Result result = start(query);
                ArrowReader batches = result.arrow()) {
            long rows = 0;
            while (batches.loadNextBatch()) {
                rows += batches.getVectorSchemaRoot().getRowCount();
            }
            return rows;
        }
    }

    public double[] lastColumn(Query query) {
        DoubleStream.Builder values = DoubleStream.builder();
        try (Result result = start(query)) {
            for (Row row : result) {
                values.add(row.getDouble(result.columns().getLast().name()));
            }
        }
        return values.build().toArray();
    }

    private Result start(Query query) {
        query.statements().subList(0, query.statements().size() - 1).forEach(this::execute);
        return engine.query(query.select());
    }

    @Override
    public void close() {
        engine.close();
    }
}

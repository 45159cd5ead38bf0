package dev.ravelsql.jmh.query;

import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Ravel, set up for one mode. */
public final class Session implements AutoCloseable {
    private final Engine engine = Engine.create();

    /** {@code setUp} makes the tables. */
    public Session(Mode mode, List<String> setUp) {
        execute(mode == Mode.STORE ? "SET chunk_cache = '0'" : "SET chunk_cache = '2GB'");
        setUp.forEach(this::execute);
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

    public Result start(Query query) {
        query.preamble().forEach(this::execute);
        return engine.query(query.select());
    }

    @Override
    public void close() {
        engine.close();
    }
}

package dev.ravelsql.tests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.tests.fixture.Compression;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.testservers.Call;
import dev.ravelsql.testservers.FileServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A store of eight steps, each a chunk of several blocks, whose cells count up from 0. */
abstract class CacheTestBase {
    static final int STEPS = 8;
    static final int STEP_CELLS = 200 * 300;
    static final long STEP_BYTES = Float.BYTES * STEP_CELLS;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @TempDir
    Path store;

    @AutoClose
    FileServer server;

    @BeforeEach
    void serve() throws IOException {
        server = new FileServer(store);
    }

    static Variable counting(String name, int steps, double first) {
        List<Dimension> axes = List.of(new Dimension("t", steps), new Dimension("y", 200), new Dimension("x", 300));
        return Variable.of(name, Encoding.FLOAT32, axes, cell -> first + (double) cell)
                .chunked(List.of(1, 200, 300))
                .compressed(Compression.NONE);
    }

    void write(Variable... variables) throws IOException {
        ZarrWriter.age(ZarrWriter.write(store, List.of(variables), Map.of()));
    }

    void attach(boolean remote, String revalidate) {
        ravel.engine().attach("g", remote ? server.url() : store.toString(), Map.of("revalidate", revalidate));
    }

    /** The requests for chunks of {@code v} since this was last asked. */
    List<Call> chunkRequests() {
        List<Call> calls = server.calls().stream()
                .filter(call -> call.key().matches("v/\\d.*"))
                .toList();
        server.clearLog();
        return calls;
    }

    /** Runs a query, and gives the number that stands before a phrase in what EXPLAIN ANALYZE says of it. */
    long figure(String sql, String phrase) {
        String plan = ravel.query("EXPLAIN ANALYZE " + sql).rows().toString();
        Matcher found = Pattern.compile("(\\d+) " + phrase).matcher(plan);
        assertThat(found.find()).as(plan).isTrue();
        return Long.parseLong(found.group(1));
    }

    long hits(String sql) {
        return figure(sql, "from the cache");
    }
}

package dev.ravelsql.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.testservers.FileServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A store whose writer has grown one array and not yet the other. */
class AppendTest {
    private static final String QUERY = "SELECT COUNT(*), MAX(step), SUM(v) FROM g";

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

    @Test
    void readsAsItsLastConsistentSnapshot() throws IOException {
        write(2, 2);
        ravel.engine().attach("g", server.url());
        write(2, 3);
        ravel.assertQuery(QUERY, "2 | 10 | 3");
        write(3, 3);
        ravel.assertQuery(QUERY, "3 | 20 | 6");
    }

    @Test
    void withNoSnapshotIsReloadedOnceAndThenRefused() throws IOException {
        write(2, 3);
        ravel.assertFails("ATTACH '" + server.url() + "' AS g", ErrorCode.CORRUPT_DATA, "step");
        assertThat(server.calls())
                .filteredOn(call -> call.key().equals(".zmetadata"))
                .hasSize(2);
    }

    private void write(int steps, int values) throws IOException {
        Variable step = Variable.coordinate(new Dimension("step", steps), Encoding.INT64, i -> 10.0 * i);
        Variable v = Variable.of("v", Encoding.FLOAT32, List.of(new Dimension("step", values)), i -> i + 1.0);
        ZarrWriter.write(store, List.of(step.chunked(List.of(4)), v.chunked(List.of(1))), Map.of());
    }
}

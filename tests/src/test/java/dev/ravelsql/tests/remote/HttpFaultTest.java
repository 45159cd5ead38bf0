package dev.ravelsql.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Era5;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.testservers.Call;
import dev.ravelsql.testservers.FileServer;
import dev.ravelsql.testservers.Reply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A server's faults reach SQL as the right answer or an error that names the key, never as missing data. */
class HttpFaultTest {
    private static final String SUM = "SELECT SUM(v), COUNT(v) FROM g";
    private static final String KEY = "v/1.0";
    private static final int LINE = 1 << 20;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @TempDir
    Path root;

    @AutoClose
    FileServer server;

    @BeforeEach
    void serve() throws IOException {
        List<Dimension> dimensions = List.of(new Dimension("t", 3), new Dimension("x", 100));
        Grid.of(List.of(Variable.of("v", Encoding.FLOAT32, dimensions, _ -> 2).chunked(List.of(1, 100))))
                .write(root);
        server = new FileServer(root);
        attach("g", "", "");
    }

    @Test
    void notFoundIsTheFillValue() {
        answer(KEY, _ -> Reply.of(404));
        ravel.assertQuery(SUM, "400 | 200");
    }

    @Test
    void forbiddenIsAnErrorThatNamesTheOptionToAcceptIt() {
        answer(KEY, _ -> Reply.error(403, "AccessDenied"));
        ravel.assertFails(SUM, ErrorCode.ACCESS_DENIED, KEY, "FORBIDDEN_IS_ABSENT");

        attach("lenient", "", ", FORBIDDEN_IS_ABSENT true");
        ravel.assertQuery("SELECT COUNT(v) FROM lenient", "200");
    }

    @Test
    void passingFaultsAreRetried() {
        AtomicInteger tries = new AtomicInteger();
        answer(KEY, call -> switch (tries.incrementAndGet()) {
            case 1 -> Reply.of(503);
            case 2 -> server.file(call).sent(Reply.Delivery.CUT);
            default -> server.file(call);
        });
        ravel.assertQuery(SUM, "600 | 300");
    }

    @Test
    void aLastingServerErrorFailsOnlyQueriesThatReadTheKey() {
        answer(KEY, _ -> Reply.of(500));
        ravel.assertFails(SUM, ErrorCode.IO_ERROR, KEY, "500");
        ravel.assertQuery(SUM + " WHERE t <> 1", "400 | 200");
    }

    @Test
    void aBodyThatIsAlwaysCutIsAnError() {
        answer(KEY, call -> server.file(call).sent(Reply.Delivery.CUT));
        ravel.assertFails(SUM, ErrorCode.IO_ERROR, KEY);
    }

    @Test
    void anEmptyOrForeignBodyIsAnError() {
        answer(KEY, _ -> Reply.of(200));
        ravel.assertFails(SUM, ErrorCode.IO_ERROR, KEY);
        answer(KEY, _ -> Reply.of(200, "<html>Sign in to this network</html>"));
        ravel.assertFails(SUM, ErrorCode.CORRUPT_DATA, KEY);
    }

    @Test
    void aServerThatIgnoresRangesStillWorks() throws IOException {
        writeBigChunk("big", 0);
        attach("big", "/big", "");
        server.answer(call -> server.file(call.without("Range")));
        ravel.assertQuery("SELECT v FROM big WHERE y = 5 AND x = 7", Double.toString(Era5.kelvin(5 * LINE + 7)));
    }

    @Test
    void aChunkReplacedBetweenRangedReadsIsNotMixed() throws IOException {
        writeBigChunk("big", 0);
        writeBigChunk("newer", 1000);
        attach("big", "/big", "");
        AtomicInteger reads = new AtomicInteger();
        answer(
                "big/v/0.0",
                call -> server.file(
                        reads.incrementAndGet() == 1
                                ? call
                                : new Call(call.method(), call.uri().resolve("/newer/v/0.0"), call.headers(), "")));
        ravel.assertQuery(
                "SELECT v FROM big WHERE y IN (0, 5) AND x = 7",
                (1000 + Era5.kelvin(7)) + "\n" + (1000 + Era5.kelvin(5 * LINE + 7)));
        assertThat(reads).hasValueGreaterThan(1);
    }

    private void writeBigChunk(String folder, double offset) throws IOException {
        List<Dimension> dimensions = List.of(new Dimension("y", 8), new Dimension("x", LINE));
        ZarrWriter.write(
                root.resolve(folder),
                List.of(Variable.of("v", Encoding.FLOAT32, dimensions, cell -> offset + Era5.kelvin(cell))),
                Map.of());
    }

    private void attach(String name, String path, String options) {
        ravel.execute("ATTACH '%s%s' AS %s (RETRIES 2%s)".formatted(server.url(), path, name, options));
    }

    private void answer(String key, Function<Call, Reply> reply) {
        server.answer(call -> call.key().equals(key) ? reply.apply(call) : server.file(call));
    }
}

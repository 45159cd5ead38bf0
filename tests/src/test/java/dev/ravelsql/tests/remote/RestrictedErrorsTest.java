package dev.ravelsql.tests.remote;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Session;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.testservers.FileServer;
import dev.ravelsql.testservers.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a source says when it fails, a restricted session learns nothing of where it is. */
class RestrictedErrorsTest {
    @ParameterizedTest
    @ValueSource(ints = {400, 401, 403, 404})
    void aServersRefusal(int status) throws IOException {
        try (Engine engine = Engine.create();
                FileServer server = new FileServer(Ravel.ROOT.resolve("examples"))) {
            String url = server.url() + "/ocean_climate.zarr?signature=hidden";
            engine.attach("sea", url);
            engine.query("CREATE VIEW v AS FROM read_zarr('" + url + "', variable := 'sst')")
                    .close();
            server.answer(_ -> Reply.of(status, "hidden"));
            assertDiscreet(engine, "SELECT avg(sst) FROM sea.month_lat_lon");
            assertDiscreet(engine, "SELECT avg(sst) FROM v");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"x,2\n", "1,2,3,4\n", "\"1,2\n"})
    void aBadLineFarIntoAFile(String ending, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("hidden.csv"), "a,b\n" + "1,2\n".repeat(500_000) + ending);
        try (Engine engine = Engine.create()) {
            engine.query("CREATE VIEW v AS FROM '" + file + "'").close();
            assertDiscreet(engine, "SELECT sum(a) FROM v");
        }
    }

    private static void assertDiscreet(Engine engine, String sql) {
        Session guest = engine.session().restricted();
        assertThatThrownBy(() -> guest.query(sql).drain())
                .isInstanceOf(RavelException.class)
                .hasNoCause()
                .hasMessageNotContainingAny("hidden", "127.0.0.1", "ocean_climate");
    }
}

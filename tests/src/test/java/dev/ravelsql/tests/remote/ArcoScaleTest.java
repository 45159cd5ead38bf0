package dev.ravelsql.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Era5;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.testservers.Call;
import dev.ravelsql.testservers.FileServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What queries ask of a server that holds ARCO-ERA5's metadata, and the first hours of 2020. */
class ArcoScaleTest {
    private static final long MAP = 721 * 1440;
    private static final long START = Era5.STEPS_TO_2020;

    @TempDir
    static Path store;

    static long levelChunkBytes;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @AutoClose
    FileServer server;

    @BeforeAll
    static void writeStore() throws IOException {
        Era5 era5 = new Era5(0, Era5.ALL_STEPS, 37, 0.25);
        List<Variable> variables = new ArrayList<>(era5.variables());
        for (int i = 0; i < 271; i++) {
            Variable like = i < 10 ? era5.atmosphere() : era5.surface();
            variables.add(Variable.of("variable_" + i, Encoding.FLOAT32, like.dimensions(), like.cells())
                    .chunked(like.chunks()));
        }
        ZarrWriter.writeMetadata(store, variables, Map.of());
        for (Variable coordinate : era5.coordinates()) {
            ZarrWriter.writeChunk(store, coordinate, 0);
        }
        for (int hour = 0; hour < 7; hour++) {
            ZarrWriter.writeChunk(store, era5.surface(), START + hour);
        }
        levelChunkBytes = Files.size(ZarrWriter.writeChunk(store, era5.atmosphere(), START));
    }

    @BeforeEach
    void attach() throws IOException {
        server = new FileServer(store);
        ravel.execute("ATTACH '%s' AS era5 (%s)".formatted(server.url(), Era5.TABLES));
    }

    @Test
    void attachReadsOnlyTheConsolidatedMetadata() {
        // A URL does not say which version of Zarr it holds, so the other version's document is asked for too.
        assertThat(keys()).containsOnlyOnce(".zmetadata").isSubsetOf(".zmetadata", "zarr.json");
    }

    @Test
    void newYorkReadsItsCoordinatesAndSixChunks() {
        // 40 degrees north is row 200, and 286 east is column 1144.
        double mean = Era5.meanCelsius(
                LongStream.range(START, START + 6).flatMap(step -> Era5.box(step * MAP, 1440, 200, 1144, 5)));
        ravel.assertQuery(Era5.NEW_YORK, Double.toString(mean));

        Stream<String> chunks = LongStream.range(START, START + 6).mapToObj("2m_temperature/%d.0.0"::formatted);
        assertThat(chunkKeys())
                .hasSameElementsAs(Stream.concat(Stream.of("time/0", "latitude/0", "longitude/0"), chunks)
                        .toList());
    }

    @Test
    void countReadsNoChunk() {
        ravel.assertQuery("SELECT COUNT(*) FROM era5.atmosphere", Long.toString(Era5.ALL_STEPS * 37 * MAP));
        assertThat(chunkKeys()).isEmpty();
    }

    @Test
    void limitStopsAtOnce() {
        ravel.assertQuery("SELECT time, latitude, longitude, \"2m_temperature\" FROM era5.surface LIMIT 3", """
                1900-01-01 00:00:00 | 90 | 0    | NULL
                1900-01-01 00:00:00 | 90 | 0.25 | NULL
                1900-01-01 00:00:00 | 90 | 0.5  | NULL""");
        assertThat(chunkKeys())
                .filteredOn(key -> key.startsWith("2m_temperature/"))
                .hasSizeLessThanOrEqualTo(4);
    }

    @Test
    void limitOverEveryVariableReadsLittleOfEach() {
        assertThat(ravel.query("SELECT * FROM era5.surface LIMIT 3").rows())
                .hasSize(3)
                .allMatch(row -> row.size() == 3 + 262);
        assertThat(chunkKeys()).hasSizeLessThanOrEqualTo(4 * 262);
    }

    @Test
    void oneLevelIsFetchedByRanges() throws IOException {
        long first = (START * 37 + 19) * MAP;
        ravel.assertQuery(
                "SELECT AVG(temperature) - 273.15 FROM era5.atmosphere WHERE time = TIMESTAMP '2020-01-01' AND level = 500",
                Double.toString(Era5.meanCelsius(LongStream.range(first, first + MAP))));

        assertThat(server.calls())
                .filteredOn(call -> call.key().startsWith("temperature/"))
                .hasSizeBetween(1, 4)
                .allMatch(call -> call.header("Range").isPresent());
        assertThat(server.bytesSent() - Files.size(store.resolve("time/0"))).isLessThan(levelChunkBytes / 15);
    }

    private List<String> keys() {
        return server.calls().stream().map(Call::key).toList();
    }

    private List<String> chunkKeys() {
        return keys().stream().filter(key -> key.contains("/")).toList();
    }
}

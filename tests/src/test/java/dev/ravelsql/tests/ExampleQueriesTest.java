package dev.ravelsql.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ravelsql.tests.fixture.Era5;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.tests.support.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The queries that Ravel is introduced with. The sample's answers are xarray's, to four places. */
class ExampleQueriesTest {
    private static final String CLIMATE = "ATTACH '%s' AS ocean (TABLES (climate (month, lat, lon), relief (lat, lon)))"
            .formatted(Ravel.ROOT.resolve("examples/ocean_climate.zarr"));

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @Test
    void era5QueriesRunAsTyped(@TempDir Path store) throws IOException {
        Era5 era5 = new Era5(Era5.STEPS_TO_2020 - 1, 8, 2, 1);
        ZarrWriter.write(store, era5.variables(), Map.of());
        ravel.execute("ATTACH '%s' AS era5 (%s)".formatted(store, Era5.TABLES));
        // Hours 1 to 6 of the store; 40 and 39 degrees north are rows 50 and 51.
        int map = 181 * 360;
        double newYork =
                Era5.meanCelsius(LongStream.rangeClosed(1, 6).flatMap(hour -> Era5.box(hour * map, 360, 50, 286, 2)));
        ravel.assertQuery(Era5.NEW_YORK, Double.toString(newYork));
        IntFunction<Double> level = index -> Era5.meanCelsius(LongStream.rangeClosed(1, 6)
                .map(hour -> (hour * 2 + index) * map)
                .flatMap(start -> LongStream.range(start, start + map)));
        ravel.assertQuery(Era5.LEVEL_PROFILE, "50 | %s\n25 | %s".formatted(level.apply(1), level.apply(0)));
    }

    @Test
    void northAtlanticThroughTheYear() {
        ravel.execute(CLIMATE);
        Rows rows = ravel.query("""
                SELECT month, avg(sst) FROM ocean.climate
                WHERE lat BETWEEN 30 AND 60 AND lon BETWEEN -70 AND -10 GROUP BY month ORDER BY month""");
        assertThat(rows.column(1))
                .containsExactly(
                        new double[] {
                            11.7723, 11.2585, 11.0661, 11.5336, 12.7376, 14.7944, 17.1322, 18.3889, 17.7242, 15.9638,
                            14.1467, 12.7819
                        },
                        within(1e-4));
    }

    @Test
    void januarySeaOverDeepAndShallowWater() {
        ravel.execute(CLIMATE);
        Rows rows = ravel.query("""
                SELECT elevation < -200 AS deep, count(sst), avg(sst)
                FROM climate JOIN relief USING (lat, lon) WHERE month = 1 GROUP BY 1 ORDER BY deep DESC""");
        assertThat(rows.column(1)).containsExactly(8480, 1026);
        assertThat(rows.column(2)).containsExactly(new double[] {16.8343, 13.9257}, within(1e-4));
    }

    @Test
    void windiestLatitudesInJuly() {
        ravel.execute(CLIMATE);
        Rows rows = ravel.query("""
                SELECT lat, avg(wind_speed) AS wind FROM ocean.climate
                WHERE month = 7 GROUP BY lat HAVING count(wind_speed) >= 50 ORDER BY wind DESC LIMIT 3""");
        assertThat(rows.column(0)).containsExactly(-49, -51, -53);
        assertThat(rows.column(1)).containsExactly(new double[] {9.9232, 9.3595, 8.8394}, within(1e-4));
    }
}

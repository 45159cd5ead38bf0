package dev.ravelsql.tests.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeZoneTest {
    @TempDir
    static Path folder;

    private static Oracle duckdb;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @BeforeAll
    static void createYearOfHours() throws IOException, SQLException {
        Dimension time = new Dimension("time", 366 * 24);
        Grid grid = Grid.of(List.of(
                Variable.coordinate(time, Encoding.TIME, hour -> (double) hour),
                Variable.of("v", Encoding.INT32, List.of(time), hour -> (double) hour)));
        grid.write(folder.resolve("g.zarr"));
        duckdb = new Oracle();
        duckdb.execute("SET TimeZone = 'UTC'");
        duckdb.load("g", grid);
    }

    @AfterAll
    static void closeDuckDb() throws SQLException {
        duckdb.close();
    }

    @BeforeEach
    void attach() {
        ravel.attach("g", folder.resolve("g.zarr"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "America/New_York",
                "europe/berlin",
                "Australia/Lord_Howe",
                "Asia/Kathmandu",
                "America/Havana",
                "EST"
            })
    void convertsAndBucketsAsDuckDbDoes(String zone) throws SQLException {
        compare("""
                SELECT (time AT TIME ZONE '%1$s')::VARCHAR, ((time + INTERVAL 30 MINUTE) AT TIME ZONE '%1$s')::VARCHAR,
                  time::TIMESTAMPTZ AT TIME ZONE '%1$s', time_bucket(INTERVAL 6 HOUR, time::TIMESTAMPTZ, '%1$s')::VARCHAR,
                  time_bucket(INTERVAL 1 DAY, time::TIMESTAMPTZ, '%1$s')::VARCHAR, time_bucket(INTERVAL 1 WEEK, time::TIMESTAMPTZ, '%1$s')::VARCHAR,
                  time_bucket(INTERVAL 3 MONTH, time::TIMESTAMPTZ, '%1$s')::VARCHAR
                FROM g WHERE month(time) IN (3, 4, 10, 11) AND hour(time) NOT BETWEEN 8 AND 12 AND dayofweek(time) IN (0, 6) ORDER BY time""".formatted(zone));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TIMESTAMPTZ '2020-06-01 12:00:00+02'::VARCHAR, CAST('2020-06-01' AS TIMESTAMP WITH TIME ZONE)::DATE",
                "(DATE '2020-06-01' AT TIME ZONE 'Asia/Tokyo')::VARCHAR",
                "(to_timestamp(86400) AT TIME ZONE 'Asia/Tokyo')::VARCHAR, to_timestamp(1.5)::VARCHAR",
                "date_trunc('day', TIMESTAMPTZ '2020-06-01 01:00:00+02')::VARCHAR, (TIMESTAMPTZ '2020-06-01' + INTERVAL 1 MONTH)::VARCHAR",
                "coalesce(TIMESTAMP '2020-01-01', TIMESTAMPTZ '2020-06-01')::VARCHAR, timezone(NULL::VARCHAR, TIMESTAMP '2020-01-01')::VARCHAR",
                "count(*) FROM g WHERE time BETWEEN TIMESTAMPTZ '2020-06-01 00:00:00-04' AND TIMESTAMP '2020-06-03' AT TIME ZONE 'Asia/Tokyo'",
                "count(*) FROM g WHERE time AT TIME ZONE 'Asia/Tokyo' < '2020-01-02 00:00:00+01'"
            })
    void instantsBehaveAsInDuckDb(String select) throws SQLException {
        compare("SELECT " + select);
    }

    private void compare(String sql) throws SQLException {
        ravel.query(sql).assertMatches(duckdb.query(sql), sql);
    }

    @Test
    void localDaysHaveFrom23To25Hours() {
        ravel.assertQuery("""
                SELECT date_trunc('day', time AT TIME ZONE 'UTC' AT TIME ZONE 'America/New_York') AS d, count(v)
                FROM g GROUP BY d HAVING count(v) IN (23, 25) ORDER BY d""", """
                2020-03-08 00:00:00 | 23
                2020-11-01 00:00:00 | 25""");
    }

    @Test
    void refusesUnknownZonesAndModelCalendars() {
        ravel.assertFails(
                "SELECT time AT TIME ZONE 'America/New_Yrok' FROM g", ErrorCode.INVALID_ARGUMENT, "America/New_York");
        ravel.assertFails(
                "SELECT make_timestamp(2000, 2, 30, 0, 0, 0, '360_day') AT TIME ZONE 'UTC'",
                ErrorCode.TYPE_MISMATCH,
                "no time zones");
    }

    @Test
    void nowIsOneInstantForAStatement() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.MICROS);
        try (Result result = ravel.engine()
                .query(
                        "SELECT DISTINCT now(), now() = current_timestamp AND today() = now()::DATE AND current_date = today() FROM g")) {
            List<Row> rows = result.stream().toList();
            assertThat(rows).hasSize(1);
            assertThat(rows.getFirst().getInstant(0)).isBetween(before, Instant.now());
            assertThat(rows.getFirst().getBoolean(1)).isTrue();
        }
    }

    @Test
    void anInstantParameterComesBackInArrowAsUtc() throws IOException {
        try (Result result = ravel.engine().query("SELECT ?", Instant.ofEpochSecond(5));
                var reader = result.arrow()) {
            assertThat(reader.loadNextBatch()).isTrue();
            var column = reader.getVectorSchemaRoot().getVector(0);
            assertThat(column.getField().getType()).hasToString("Timestamp(MICROSECOND, UTC)");
            assertThat(column.getObject(0)).isEqualTo(5_000_000L);
        }
    }
}

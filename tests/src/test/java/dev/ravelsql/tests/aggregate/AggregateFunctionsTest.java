package dev.ravelsql.tests.aggregate;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each aggregate beside DuckDB's, under groupings that feed it runs, rows of groups and scattered lanes. */
class AggregateFunctionsTest {
    private static final List<String> GROUPINGS = List.of(
            "",
            "t",
            "y, x",
            "y // 2, x // 20",
            "x // 10",
            "x // 50",
            "x % 3, t % 2",
            "word, flag",
            "floor(f / 10)",
            "small, d > 1000",
            "d");
    private static final List<String> FILTERS = List.of("true", "small > 2 AND u % 7 <> 0");

    @TempDir
    static Path folder;

    private static Oracle duckdb;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @BeforeAll
    static void createGrid() throws IOException, SQLException {
        List<Dimension> axes = List.of(new Dimension("t", 6), new Dimension("y", 5), new Dimension("x", 70));
        Grid grid = Grid.of(Stream.of(
                        Variable.of(
                                "f",
                                Encoding.FLOAT32,
                                axes,
                                cell -> cell % 11 == 0 || cell % 350 == 5
                                        ? Double.NaN
                                        : noise(1, 400).applyAsDouble(cell) / 4 - 50),
                        Variable.of(
                                "d",
                                Encoding.FLOAT64,
                                axes,
                                cell -> cell % 13 == 0
                                        ? Double.NaN
                                        : 990 + noise(2, 200).applyAsDouble(cell) / 8),
                        Variable.of("small", Encoding.INT16, axes, noise(3, 9)),
                        Variable.of("u", Encoding.INT64, axes, cell -> (double) (cell * 1009 % 2111)),
                        Variable.of("word", Encoding.TEXT, axes, noise(4, Encoding.WORDS.size())),
                        Variable.of("flag", Encoding.BOOLEAN, axes, noise(5, 2)),
                        Variable.of(
                                "at",
                                Encoding.TIME,
                                axes,
                                cell -> cell % 17 == 0
                                        ? Double.NaN
                                        : noise(6, 9000).applyAsDouble(cell)))
                .map(variable -> variable.chunked(List.of(2, 3, 70)))
                .toList());
        grid.write(folder.resolve("g.zarr"));
        duckdb = new Oracle();
        duckdb.load("g", grid);
    }

    private static LongToDoubleFunction noise(long seed, int bound) {
        return cell -> new SplittableRandom(cell * 8 + seed).nextInt(bound);
    }

    @AfterAll
    static void closeDuckDb() throws SQLException {
        duckdb.close();
    }

    @BeforeEach
    void attach() {
        ravel.attach("g", folder.resolve("g.zarr"));
        ravel.execute("SET threads = 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "count(*), count(f), sum(f), avg(d), min(f), max(d), sum(small - 4), avg(u), min(word), max(u), var_samp(f), stddev_pop(d)",
                "median(f), median(d), median(small), median(stamp), median(stamp::DATE), median(u::DECIMAL(9, 2)), median(y), median(DISTINCT small)",
                "quantile_cont(d, 0.1), quantile_cont(u::UBIGINT, 0.75), quantile_cont(f, 0), quantile_cont(f, 1), quantile_cont(stamp, 0.25)",
                "quantile_disc(d, 0.07), quantile_disc(u - 1000, 0.5), quantile_disc(f, 0), quantile_disc(stamp, 1), quantile_disc(stamp::DATE, 0.3)",
                "epoch(median(to_hours(u))), quantile_disc(to_months(small), 0.6)::VARCHAR",
                // DuckDB's mean interval is some microseconds off, which the million hides.
                "abs(epoch(avg(span))) + 1e6, month(avg(span)), day(avg(span)), max(to_hours(u))::VARCHAR",
                "covar_pop(f, d), covar_samp(f, u), regr_count(f, d), regr_avgx(f, d), regr_avgy(f, d), regr_sxx(f, d), regr_syy(f, d), regr_sxy(f, d)",
                "nan(corr(f, d)), nan(regr_slope(f, t)), nan(regr_intercept(f, small)), nan(regr_r2(f, d)), nan(regr_r2(y, u))",
                "arg_min(word, u), arg_max(f, u), min_by(stamp, u::DOUBLE), max_by(flag, u::FLOAT), arg_max(u, u::VARCHAR), arg_min(span, to_hours(u))::VARCHAR",
                "count_if(f > 0), count_if(flag), product(1 + f::DOUBLE / 1000), any_value(CASE WHEN flag THEN 'same' END), length(string_agg(word, '--'))",
                "count(DISTINCT word), sum(DISTINCT small), median(d) FILTER (WHERE flag), count(DISTINCT f) FILTER (WHERE flag)"
            })
    void agreesWithDuckDb(String calls) throws SQLException {
        String written = calls.replace("stamp", "\"at\"")
                .replace("span", "(to_months(small - 3) + to_days(y::INTEGER) + to_minutes(u))");
        duckdb.execute("CREATE OR REPLACE MACRO nan(v) AS CASE WHEN NOT isnan(v) THEN v END");
        compare(written.replace("nan(", "("), written);
    }

    @Test
    void weightedMeanSkipsRowsThatLackEither() throws SQLException {
        compare(
                "weighted_avg(f, d), weighted_avg(d, y), weighted_avg(small, f * f)",
                "sum(f * d) / sum(d) FILTER (f IS NOT NULL), sum(d * y) / nullif(sum(y) FILTER (d IS NOT NULL), 0), sum(small * (f * f)::DOUBLE) / nullif(sum(f * f), 0)");
    }

    @Test
    void sumsAndInterpolatesIntervalsWhichDuckDbDoesNot() throws SQLException {
        compare(
                "sum(to_months(small - 3) + to_days(y) + to_minutes(u))::VARCHAR, epoch(quantile_cont(to_hours(u), 0.25))",
                "(to_months(sum(small - 3)::INT) + to_days(sum(y)::INT) + to_minutes(sum(u)::BIGINT))::VARCHAR, quantile_cont(u * 3600, 0.25)");
    }

    @Test
    void approximateQuantileOfFewValuesIsExact() throws SQLException {
        compare(
                "approx_quantile(f, 0.3), approx_quantile(\"at\", 0.9)",
                "quantile_disc(f, 0.3), quantile_disc(\"at\", 0.9)");
    }

    private void compare(String ours, String theirs) throws SQLException {
        for (String keys : GROUPINGS) {
            for (String filter : FILTERS) {
                String sql = keys.isEmpty()
                        ? "SELECT %2$s FROM g WHERE %3$s"
                        : "SELECT %1$s, %2$s FROM g WHERE %3$s GROUP BY %1$s";
                String query = sql.replace("%1$s", keys).replace("%3$s", filter);
                ravel.query(query.replace("%2$s", ours))
                        .assertMatches(duckdb.query(query.replace("%2$s", theirs)), query.replace("%2$s", ours));
            }
        }
    }

    @Test
    void firstLastAndStringAggFollowTheOrderOfTheirInput() throws SQLException {
        String sql =
                "SELECT small, first(f), last(word), string_agg(u::VARCHAR) FROM (SELECT * FROM g ORDER BY u) GROUP BY small ORDER BY small";
        ravel.query(sql).assertMatches(duckdb.query(sql), sql);
    }

    @Test
    void pairsFarFromZeroKeepTheirPrecision() {
        ravel.assertQuery(
                "SELECT regr_slope(1e12 + 3 * u, 1e12 + u), corr(1e12 - u, 1e12 + u), regr_slope(u, 0.1::DOUBLE + 0 * u) FROM g",
                "3 | -1 | NULL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "quantile_cont(f, 1.5)",
                "quantile_disc(f, -0.1)",
                "approx_quantile(f, d)",
                "quantile_cont(f, NULL)"
            })
    void refusesABadFraction(String call) {
        ravel.assertFails("SELECT " + call + " FROM g", ErrorCode.INVALID_ARGUMENT, "constant from 0 to 1");
    }
}

package dev.ravelsql.tests.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Joins of input ten times the memory limit give the right answers, and leave nothing behind. The limit is small so that the
 * test is quick; {@code -Dravel.limitMegabytes=32} sets another. */
class SpillingJoinTest {
    private static final int LIMIT_MEGABYTES = Integer.getInteger("ravel.limitMegabytes", 16);
    private static final int INPUT_BYTES = 10 * (LIMIT_MEGABYTES << 20);
    private static final int ROWS = 25_000 * LIMIT_MEGABYTES;
    private static final Path OPEN_FILES = Path.of("/proc/self/fd");

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @AutoClose
    final Oracle oracle;

    @TempDir
    Path folder;

    @TempDir
    Path temporary;

    SpillingJoinTest() throws SQLException {
        oracle = new Oracle();
    }

    /** {@code $L} and {@code $R} stand for the two tables, in both orders, so that each side is built once. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT COUNT(*), SUM(l.i), SUM(r.i) FROM $L l JOIN $R r ON l.k = r.k",
                "SELECT COUNT(*), SUM(l.i), SUM(r.i) FROM $L l LEFT JOIN $R r ON l.k = r.k AND l.i % 5 <= r.i % 7",
                "SELECT COUNT(*), SUM(l.i), SUM(r.i) FROM $L l FULL JOIN $R r ON l.k = r.k",
                "SELECT COUNT(*), SUM(l.i) FROM $L l SEMI JOIN $R r ON l.k = r.k",
                "SELECT COUNT(*), SUM(l.i) FROM $L l ANTI JOIN $R r ON l.k = r.k",
                "SELECT COUNT(*), SUM(i) FROM $L l WHERE i % 5 = 0 OR EXISTS (SELECT 1 FROM $R r WHERE l.k = r.k)",
                "SELECT COUNT(*), SUM((SELECT r.i FROM $R r WHERE l.k = r.k)) FROM $L l"
            })
    void eachKindSpills(String sql) throws IOException, SQLException {
        tables(ROWS, "NULLIF(i * 2, 10)", "NULLIF(i * 3, 9)");
        String fewFirst = sql.replace("$L", "few").replace("$R", "many");
        String manyFirst = sql.replace("$L", "many").replace("$R", "few");
        // The planner may turn an inner join round, so that its sides have no fixed names.
        assertThat(ravel.query("EXPLAIN " + fewFirst).toString()).containsAnyOf("build left", "Join inner");
        assertThat(ravel.query("EXPLAIN " + manyFirst).toString()).containsAnyOf("build right", "Join inner");
        assertSpillsAndAgrees(fewFirst);
        assertSpillsAndAgrees(manyFirst);
    }

    @Test
    void oneKeyMayOutgrowMemory() throws IOException, SQLException {
        tables(ROWS, "CASE WHEN i % 2 = 0 THEN 0 ELSE i END", "CASE WHEN i < 3 THEN 0 ELSE i * 3 END");
        assertSpillsAndAgrees(
                "SELECT COUNT(*), SUM(l.i), SUM(r.i) FROM many l FULL JOIN few r ON l.k = r.k AND l.i < r.i");
    }

    @Test
    void aJoinWithNoKeySpills() throws IOException, SQLException {
        tables(4000, "i * 2", "i * 3");
        assertSpillsAndAgrees(
                "SELECT COUNT(*), SUM(l.i), SUM(r.i), MAX(l.k < r.k) FROM many l FULL JOIN few r ON l.i + r.i IN (1000, 1001)");
    }

    @Test
    void aFailureLeavesNothing() throws IOException, SQLException {
        tables(ROWS, "LEAST(i, 1000) + GREATEST(i, 1001)", "i");
        ravel.assertFails(
                "SELECT SUM((SELECT r.i FROM few r WHERE l.k = r.k)) FROM many l",
                ErrorCode.INVALID_QUERY,
                "more than one row");
        assertThat(spillFiles()).isEmpty();
    }

    @Test
    void aCancelLeavesNothing() throws IOException, SQLException {
        assumeTrue(Files.isDirectory(OPEN_FILES), "spill files have no names, and only Linux lists them");
        tables(ROWS, "i", "i");
        try (Result result = ravel.engine().query("SELECT l.i, r.i FROM many l JOIN few r ON l.k = r.k")) {
            Iterator<Row> rows = result.iterator();
            rows.next();
            assertThat(spillFiles()).isNotEmpty();
            result.cancel();
            assertThatThrownBy(() -> rows.forEachRemaining(_ -> {}))
                    .isInstanceOfSatisfying(
                            RavelException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED));
        }
        assertThat(spillFiles()).isEmpty();
    }

    /** Ravel's keys are padded to make up the input's size. DuckDB's are not, which keeps it quick. */
    private void tables(int rows, String keyOfFew, String keyOfMany) throws IOException, SQLException {
        ravel.execute(
                "SET memory_limit = '" + LIMIT_MEGABYTES + "MB'",
                "SET threads = 2",
                "SET temp_directory = '" + temporary + "'");
        table("few", rows / 4, keyOfFew, INPUT_BYTES / rows);
        table("many", rows * 3 / 4, keyOfMany, INPUT_BYTES / rows);
    }

    private void table(String name, int rows, String key, int padding) throws IOException, SQLException {
        Variable counts = Variable.of("i", Encoding.INT64, List.of(new Dimension("place", rows)), i -> (double) i)
                .chunked(List.of(rows / 100));
        ravel.attach(name + "_store", Grid.of(List.of(counts)).write(folder.resolve(name)));
        String view = "CREATE VIEW %s AS SELECT i, CAST(%s AS VARCHAR) || '%s' AS k FROM %s";
        ravel.execute(view.formatted(name, key, ".".repeat(padding), name + "_store"));
        oracle.execute(view.formatted(name, key, ".", "range(" + rows + ") AS counts (i)"));
    }

    private void assertSpillsAndAgrees(String sql) throws IOException, SQLException {
        // The folder is made with the first spill file.
        Path spills = temporary.resolve("spills");
        ravel.execute("SET temp_directory = '" + spills + "'");
        ravel.query(sql).assertMatches(oracle.query(sql), sql);
        assertThat(spills).as(sql).isEmptyDirectory();
        Files.delete(spills);
        assertThat(spillFiles()).isEmpty();
    }

    /** Those in the folder, and those that are unlinked but still open. */
    private List<Path> spillFiles() throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> named = Files.list(temporary);
                Stream<Path> open = Files.isDirectory(OPEN_FILES) ? Files.list(OPEN_FILES) : Stream.empty()) {
            named.forEach(found::add);
            for (Path link : open.toList()) {
                try {
                    found.add(Files.readSymbolicLink(link));
                } catch (NoSuchFileException _) {
                    // Closed since it was listed.
                }
            }
        }
        return found.stream()
                .filter(path -> temporary.equals(path.getParent()) || path.startsWith(temporary.resolve("spills")))
                .toList();
    }
}

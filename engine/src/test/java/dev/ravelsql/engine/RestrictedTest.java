package dev.ravelsql.engine;

import static dev.ravelsql.core.error.ErrorCode.NOT_ALLOWED;
import static dev.ravelsql.core.error.ErrorCode.UNKNOWN_NAME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestrictedTest extends EngineFixture {
    private final Session guest = engine.session().restricted().withTimeout(Duration.ofMinutes(1));
    private String store;

    @BeforeEach
    void define() throws IOException {
        store = counter(10);
        engine.attach("c", store);
        rows("CREATE VIEW seen AS WITH w AS (FROM '%s') SELECT i, (SELECT max(v) FROM read_zarr('%<s')) AS v FROM w"
                .formatted(store));
        rows("CREATE TABLE t AS SELECT 1 AS a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM 'STORE'",
                "FROM read_zarr('STORE')",
                "FROM attributes('STORE')",
                "DESCRIBE 'STORE'",
                "EXPLAIN SELECT * FROM 'STORE'",
                "SELECT (SELECT max(v) FROM 'STORE') FROM seen",
                "FROM seen, 'STORE'",
                "WITH w AS (FROM 'STORE') FROM seen, w",
                "FROM 'STORE/absent'",
                "EXPLAIN SELECT * FROM seen",
                "ATTACH 'STORE' AS again",
                "DETACH c",
                "SET threads = 1",
                "RESET threads",
                "CREATE TABLE u (a INTEGER)",
                "CREATE TABLE u AS SELECT 1",
                "CREATE VIEW u AS SELECT 1",
                "CREATE INDEX u ON t (a)",
                "INSERT INTO t VALUES (2)",
                "DROP TABLE t"
            })
    void refuses(String sql) {
        assertFails(NOT_ALLOWED, "restricted session", () -> guest.query(sql.replace("STORE", store)));
    }

    @Test
    void aPlanMadeForTheHostServesNoGuest() {
        String sql = "SELECT v FROM '" + store + "' WHERE i = ?";
        for (int i = 0; i < 3; i++) {
            assertThat(rows(sql, i)).hasSize(1);
        }
        assertFails(NOT_ALLOWED, "restricted session", () -> guest.query(sql, 1));
        assertFails(NOT_ALLOWED, "restricted session", () -> guest.prepare(sql).query(1));
        assertFails(
                NOT_ALLOWED,
                "restricted session",
                () -> guest.prepare("DETACH c").query());
    }

    @Test
    void readsWhatTheHostOffers() {
        assertThat(shown("SELECT sum(seen.v * c.v * a)::INTEGER FROM seen JOIN c USING (i), t"))
                .contains("490");
        assertThat(shown("FROM attributes('c')")).contains("Counting");
        assertFails(UNKNOWN_NAME, "vv", () -> shown("SELECT vv FROM c"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SHOW TABLES",
                "DESCRIBE seen",
                "EXPLAIN ANALYZE SELECT * FROM c",
                "FROM information_schema.views",
                "FROM information_schema.tables",
                "FROM information_schema.columns"
            })
    void showsNoLocation(String sql) {
        assertThat(shown(sql)).isNotEmpty().doesNotContain("counter", folder.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"v/c/0", "v/zarr.json", "zarr.json"})
    void aBrokenStoreIsNamedOnlyToTheHost(String broken) throws IOException {
        Files.createDirectories(Path.of(store, "v", "c"));
        Files.writeString(Path.of(store, broken), "{");
        for (String sql : List.of("SELECT sum(v) FROM c", "SELECT sum(v) FROM seen")) {
            assertThatThrownBy(() -> rows(sql)).hasMessageContaining("counter.zarr");
            assertThatThrownBy(() -> shown(sql))
                    .hasMessageContaining("host's log")
                    .hasMessageNotContaining("counter")
                    .hasNoCause();
        }
    }

    @Test
    void aBrokenViewIsQuotedOnlyToTheHost() {
        rows("CREATE VIEW inside AS SELECT a AS b FROM t");
        rows("CREATE VIEW outside AS FROM inside");
        rows("CREATE OR REPLACE TABLE t AS SELECT 1 AS other");
        assertFails(UNKNOWN_NAME, "no column a", () -> rows("FROM outside"));
        for (String sql : List.of("FROM inside", "FROM outside", "DESCRIBE outside")) {
            assertFails(UNKNOWN_NAME, "host's log", () -> shown(sql));
        }
    }

    private String shown(String sql) {
        try (Result result = guest.query(sql)) {
            return result.stream().map(Row::toString).collect(Collectors.joining("\n"));
        }
    }
}

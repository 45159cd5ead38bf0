package dev.ravelsql.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TablesTest extends EngineFixture {
    private void run(String... statements) {
        for (String sql : statements) {
            assertThat(rows(sql)).isEmpty();
        }
    }

    private long count(String table) {
        return row("SELECT count(*) FROM " + table).getLong(0);
    }

    @Test
    void keepsEveryTypeAndNull() {
        run("CREATE TABLE t (b BOOLEAN, i INTEGER, f FLOAT, d DECIMAL(5,2), s VARCHAR, day DATE, span INTERVAL)");
        rows("INSERT INTO t VALUES (true, ?, 1.5, 2.25, ?, '2020-02-29', INTERVAL 1 MONTH)", 7, "Tromsø");
        run("INSERT INTO main.t (s, i) VALUES ('', -1)");
        assertThat(rows("SELECT * FROM T"))
                .map(Row::toString)
                .containsExactly(
                        "{b=true, i=7, f=1.5, d=2.25, s=Tromsø, day=2020-02-29, span=1 month}",
                        "{b=null, i=-1, f=null, d=null, s=, day=null, span=null}");
    }

    @Test
    void smallInsertsShareBlocks() {
        run("CREATE TABLE t (i BIGINT PRIMARY KEY, s VARCHAR)");
        for (int i = 0; i < 3000; i++) {
            rows("INSERT INTO t VALUES (?, ?)", i, "row " + i);
        }
        assertThat(texts("SELECT s FROM t"))
                .isEqualTo(IntStream.range(0, 3000).mapToObj(i -> "row " + i).toList());
        assertThat(engine.bytesInTables()).isLessThan(600_000);
    }

    @Test
    void largeTableKeepsItsOrder() throws IOException {
        engine.attach("c", counter(200_000));
        run("CREATE TABLE t (n) AS SELECT i, i::VARCHAR AS s, nullif(i, 150000) AS s FROM c");
        assertThat(texts("SELECT s FROM t")).isEqualTo(texts("SELECT i FROM c"));
        assertThat(texts("SELECT n FROM t WHERE s_1 IS NULL")).containsExactly("150000");
        run("DROP TABLE t");
        assertThat(engine.bytesInTables()).isZero();
    }

    @Test
    void failedInsertLeavesNothing() throws IOException {
        engine.attach("c", counter(200_000));
        run("CREATE TABLE t (i BIGINT NOT NULL, s VARCHAR)", "INSERT INTO t VALUES (1, 'one')");
        long before = engine.bytesInTables();
        assertFails(
                ErrorCode.CONSTRAINT_VIOLATION,
                "Column i of t can't be NULL",
                () -> rows("INSERT INTO t SELECT nullif(i, 199999), i::VARCHAR FROM c"));
        run("SET memory_limit = '3MB'");
        assertFails(ErrorCode.OUT_OF_MEMORY, "memory_limit", () -> rows("INSERT INTO t SELECT i, i::VARCHAR FROM c"));
        assertFails(
                ErrorCode.OUT_OF_MEMORY,
                "memory_limit",
                () -> rows("CREATE OR REPLACE TABLE t AS SELECT i, i, i FROM c"));
        assertThat(engine.bytesInTables()).isEqualTo(before);
        run("INSERT INTO t VALUES (2, 'two')");
        assertThat(texts("SELECT i || s FROM t")).containsExactly("1one", "2two");
    }

    @Test
    void primaryKeyRefusesRepeatsAndForgetsFailedRows() throws IOException {
        engine.attach("c", counter(50_000));
        run("CREATE TABLE t (a BIGINT, b VARCHAR, PRIMARY KEY (a, b))");
        assertFails(
                ErrorCode.CONSTRAINT_VIOLATION,
                "a = '0', b = 'x'",
                () -> rows("INSERT INTO t SELECT i % 40000, 'x' FROM c"));
        run("INSERT INTO t VALUES (49999, 'x')");
        assertFails(ErrorCode.CONSTRAINT_VIOLATION, "a = '49999'", () -> rows("INSERT INTO t SELECT i, 'x' FROM c"));
        assertFails(ErrorCode.CONSTRAINT_VIOLATION, "can't be NULL", () -> rows("INSERT INTO t (a) VALUES (1)"));
        run("INSERT INTO t SELECT i, 'x' FROM c WHERE i < 49999", "INSERT INTO t VALUES (0, 'y')");
        assertFails(ErrorCode.CONSTRAINT_VIOLATION, "b = 'y'", () -> rows("INSERT INTO t VALUES (0, 'y')"));
        assertThat(count("t")).isEqualTo(50_001);
    }

    @Test
    void constraintsThatAreNotEnforcedAreRefused() {
        run("CREATE TABLE t (a INTEGER)");
        for (String sql : List.of(
                "CREATE UNIQUE INDEX i ON t (a)",
                "CREATE TABLE u (a INTEGER UNIQUE)",
                "CREATE TABLE u (a INTEGER, UNIQUE (a))",
                "CREATE TABLE u (a INTEGER CHECK (a > 0))",
                "CREATE TABLE u (a INTEGER DEFAULT 1)",
                "CREATE TABLE u (a INTEGER REFERENCES t (a))")) {
            assertThatThrownBy(() -> rows(sql), sql).isInstanceOf(RavelException.class);
        }
    }

    @Test
    void runningQueryKeepsItsVersion() throws IOException {
        engine.attach("c", counter(100_000));
        run("CREATE TABLE t AS SELECT i, i::VARCHAR AS s FROM c");
        try (Result result = engine.query("SELECT s FROM t")) {
            run("INSERT INTO t SELECT * FROM t");
            assertThat(count("t")).isEqualTo(200_000);
            run("DROP TABLE t", "CREATE TABLE t AS SELECT -i AS i, 'other' || i AS s FROM c");
            assertThat(result.stream().map(row -> row.getString(0)).toList()).isEqualTo(texts("SELECT i FROM c"));
        }
    }

    @Test
    void closingTheEngineStopsAnInsertAndFreesItsTable() throws IOException {
        engine.attach("c", counter(1L << 40));
        run("CREATE TABLE t (i BIGINT PRIMARY KEY)", "INSERT INTO t VALUES (-1)");
        Result reading = engine.query("SELECT i FROM t");
        Row kept = reading.iterator().next();
        long before = engine.bytesInTables();
        CompletableFuture<Void> insert = CompletableFuture.runAsync(
                () -> assertFails(ErrorCode.CLOSED, "closed", () -> rows("INSERT INTO t SELECT i FROM c")));
        while (engine.bytesInTables() == before && !insert.isDone()) {
            Thread.onSpinWait();
        }
        engine.close();
        insert.join();
        assertThat(kept.getLong(0)).isEqualTo(-1);
        assertThat(engine.bytesInTables()).isZero();
    }

    @Test
    void readersSeeWholeInsertsOnly() throws IOException {
        engine.attach("c", counter(700));
        run("CREATE TABLE t (i BIGINT)");
        IntStream.range(0, 200).parallel().forEach(_ -> {
            run("INSERT INTO t SELECT i FROM c");
            Row seen = row("SELECT count(*), sum(i) FROM t");
            assertThat(seen.getLong(0) % 700).isZero();
            assertThat(seen.getLong(1)).isEqualTo(seen.getLong(0) * 699 / 2);
        });
        assertThat(count("t")).isEqualTo(140_000);
    }

    @Test
    void viewFollowsItsSources() {
        run(
                "CREATE TABLE t AS SELECT 1 AS a",
                "CREATE VIEW v (twice) AS SELECT 2 * a FROM t",
                "INSERT INTO t VALUES (4)");
        assertThat(texts("SELECT twice FROM v")).containsExactly("2", "8");
        run("DROP TABLE t");
        assertFails(ErrorCode.UNKNOWN_NAME, "no table t", () -> rows("SELECT * FROM v"));
        run("CREATE VIEW t AS SELECT 0.25 AS a");
        assertThat(texts("SELECT twice FROM v")).containsExactly("0.50");
    }

    @Test
    void cycleOfViewsIsRefused() {
        run("CREATE VIEW a AS SELECT 1 AS x", "CREATE VIEW b AS SELECT * FROM a");
        assertFails(ErrorCode.INVALID_QUERY, "itself", () -> rows("CREATE OR REPLACE VIEW a AS SELECT * FROM b"));
        assertThat(texts("SELECT * FROM b")).containsExactly("1");
    }

    @Test
    void namesDoNotClash() {
        run("ATTACH '" + OCEAN + "' AS ocean", "CREATE TABLE t AS SELECT 1 AS a", "CREATE VIEW v AS SELECT * FROM t");
        run("CREATE TABLE IF NOT EXISTS t AS SELECT 2", "DROP TABLE IF EXISTS nothing", "CREATE INDEX i ON t (a)");
        assertThat(texts("SELECT * FROM t")).containsExactly("1");
        assertFails(ErrorCode.DUPLICATE_NAME, "table t exists", () -> rows("CREATE TABLE T (a INTEGER)"));
        assertFails(ErrorCode.DUPLICATE_NAME, "table t exists", () -> rows("CREATE OR REPLACE VIEW t AS SELECT 1"));
        assertFails(ErrorCode.DUPLICATE_NAME, "table t exists", () -> engine.attach("t", OCEAN));
        assertFails(ErrorCode.DUPLICATE_NAME, "Ravel's own", () -> engine.attach("main", OCEAN));
        assertFails(ErrorCode.DUPLICATE_NAME, "dataset named ocean", () -> rows("CREATE TABLE ocean (a INTEGER)"));
        assertFails(ErrorCode.DUPLICATE_NAME, "defined twice", () -> rows("CREATE TABLE u (a INTEGER, A INTEGER)"));
        assertFails(ErrorCode.DUPLICATE_NAME, "index i", () -> rows("CREATE INDEX i ON t (a)"));
        assertFails(ErrorCode.UNKNOWN_NAME, "Did you mean a?", () -> rows("CREATE INDEX j ON t (b)"));
        assertFails(ErrorCode.UNKNOWN_NAME, "Did you mean t?", () -> rows("INSERT INTO tt VALUES (1)"));
        assertFails(ErrorCode.INVALID_QUERY, "Use DROP VIEW", () -> rows("DROP TABLE v"));
        assertFails(ErrorCode.NOT_SUPPORTED, "read-only", () -> rows("INSERT INTO v VALUES (1)"));
        assertFails(ErrorCode.NOT_SUPPORTED, "schema main", () -> rows("DROP TABLE ocean.lat_lon"));
        run("DROP TABLE t");
        assertFails(ErrorCode.UNKNOWN_NAME, "no index i", () -> rows("DROP INDEX i"));
    }

    @Test
    void informationSchemaListsEverything() throws IOException {
        engine.attach("c", counter(3));
        run(
                "CREATE TABLE t (a INTEGER NOT NULL, b DECIMAL(4,1))",
                "CREATE VIEW v AS SELECT column_name FROM information_schema.columns",
                "CREATE VIEW w AS SELECT 'https://example.org/?sig=1' AS url");
        assertThat(texts("SELECT schema_name FROM information_schema.schemata"))
                .containsExactly("information_schema", "main", "c");
        assertThat(texts("SELECT concat_ws(' ', table_schema, table_name, table_type) FROM information_schema.tables"))
                .containsExactly("main t BASE TABLE", "main v VIEW", "main w VIEW", "c i BASE TABLE");
        assertThat(texts("""
                SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, is_nullable)
                FROM information_schema.columns"""))
                .containsExactly(
                        "t 1 a INTEGER NO",
                        "t 2 b DECIMAL(4,1) YES",
                        "v 1 column_name VARCHAR YES",
                        "w 1 url VARCHAR YES",
                        "i 1 i BIGINT YES",
                        "i 2 v FLOAT YES");
        assertThat(texts("SELECT view_definition FROM information_schema.views"))
                .containsExactly("CREATE VIEW v AS SELECT column_name FROM information_schema.columns", null);
        assertThat(count("v")).isEqualTo(6);
        assertThat(texts("SHOW TABLES")).containsExactly("t", "v", "w", "c.i");
        assertThat(texts("DESCRIBE t")).containsExactly("a", "b");
    }
}

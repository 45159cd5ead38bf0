package dev.ravelsql.connectors.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import dev.ravelsql.testservers.FileServer;
import dev.ravelsql.testservers.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileSetsTest extends SqlFixture {
    private void parquet(String name, String query) throws SQLException, IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        sql.duck("COPY (" + query + ") TO '@/" + name + "'");
    }

    private void partitioned(String name) throws SQLException {
        sql.duck("""
                COPY (SELECT i, 2020 + i % 3 AS year, ['00123', 'a b/c', NULL][i // 4 + 1] AS station FROM range(12) t(i))
                TO '@/NAME' (FORMAT parquet, PARTITION_BY (year, station))""".replace("NAME", name));
    }

    @ParameterizedTest
    @CsvSource({"obs/*/*.csv, obs", "obs/**, obs", "obs/year=*/rain1.csv, obs", "obs/year=1/rain[0-9].csv, rain"})
    void aPatternIsNamedByWhatComesBeforeItsWildcards(String pattern, String name) throws IOException {
        write("obs/year=1/rain1.csv", "n\n7\n");
        sql.rows("ATTACH '@/" + pattern + "'");
        assertThat(sql.rows("SELECT n FROM " + name)).containsExactly("7");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.csv        | 1 2 3
            a?.csv       | 1 2
            a[2-9].csv   | 2
            b[1].csv     | 3
            */*.csv      | 4
            **/*.csv     | 1 2 3 4 5
            sub          | 4 5
            sub/         | 4 5
            s*/**        | 4 5
            """)
    void patternsAndFoldersFindTheirFiles(String location, String expected) throws IOException {
        List<String> names = List.of(
                "a1.csv", "a2.csv", "b[1].csv", "sub/c.csv", "sub/deep/d.csv", "sub/_temporary/e.csv", ".f.csv");
        for (int i = 0; i < names.size(); i++) {
            write(names.get(i), "n\n" + (i + 1));
        }
        write("sub/_SUCCESS", "");
        assertThat(sql.rows("SELECT n FROM '@/" + location + "'")).containsExactly(expected.split(" "));
    }

    @Test
    void aLocationWithNothingOrTooMuchSaysSo() throws IOException, SQLException {
        write("both/a.csv", "n\n1");
        parquet("both/a.parquet", "SELECT 1 AS n");
        assertFails("SELECT * FROM '@/*.parquet'", ErrorCode.STORE_NOT_FOUND, "*.parquet", "no file matches");
        assertFails("SELECT * FROM '@/gone.csv'", ErrorCode.STORE_NOT_FOUND, "gone.csv");
        assertFails("SELECT * FROM '@/both'", ErrorCode.AMBIGUOUS_NAME, "csv, parquet");
        assertFails("SELECT * FROM read_csv('@/both', delimeter := ';')", ErrorCode.UNKNOWN_NAME, "delimiter");
    }

    @Test
    void foldersGiveTypedColumnsThatSkipFiles() throws SQLException {
        partitioned("obs");
        sql.rows("ATTACH '@/obs' AS t");
        assertThat(sql.schema("t")).isEqualTo("i BIGINT, year BIGINT, station VARCHAR");
        String query = "SELECT i, station FROM t WHERE year = 2021 ORDER BY i";
        assertThat(sql.rows(query)).containsExactly("1|00123", "4|a b/c", "7|a b/c", "10|NULL");
        assertThat(String.join("\n", sql.rows("EXPLAIN ANALYZE " + query))).contains("files: 3 of 9");
    }

    @Test
    void columnsAreMatchedByNameAndWidened() throws SQLException, IOException {
        parquet(
                "1.parquet",
                "SELECT 1::INTEGER AS a, 1.5::DECIMAL(3, 1) AS b, DATE '2020-01-02' AS t, 7 AS n, 'x' AS first");
        parquet(
                "2.parquet",
                "SELECT 0.5::FLOAT AS n, TIMESTAMP '2021-01-01 05:00:00' AS t, 2.25::DECIMAL(3, 2) AS b, 4000000000::UINTEGER AS \"A\"");
        String from = "'@/*.parquet'";
        assertThat(sql.schema(from)).isEqualTo("a BIGINT, b DECIMAL(4,2), t TIMESTAMP, n DOUBLE, first VARCHAR");
        assertThat(sql.rows("SELECT * FROM " + from))
                .containsExactly("1|1.50|2020-01-02 00:00:00|7.0|x", "4000000000|2.25|2021-01-01 05:00:00|0.5|NULL");
        assertThat(sql.rows("SELECT a FROM " + from + " WHERE b = 1.5 AND t >= TIMESTAMP '2020-01-02' AND n > 6.5"))
                .containsExactly("1");
        parquet("3.parquet", "SELECT 'one' AS a");
        assertFails("SELECT * FROM " + from, ErrorCode.TYPE_MISMATCH, "3.parquet", "'a'", "VARCHAR");
    }

    @Test
    void aColumnThatIsTextInOneCsvFileKeepsItsSpellingInAll() throws IOException {
        write("1.csv", "id,x,y\n1e3,1,\n");
        write("2.csv", "x;id;y\n2,5;007;3\n");
        write("3.csv", "");
        assertThat(sql.rows("SELECT * FROM '@/*.csv'")).containsExactly("1e3|1.0|NULL", "007|2.5|3");
    }

    @Test
    void theNextQuerySeesChangedAndNewFiles() throws IOException {
        write("d/1.csv", "n\n1");
        sql.rows("ATTACH '@/d' AS t (HEADER true)");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly("1");
        write("d/1.csv", "n\nx");
        write("d/2.csv", "n,m\n2,3");
        assertThat(sql.rows("SELECT * FROM t")).containsExactly("x|NULL", "2|3");
    }

    @Test
    void aFileReplacedAfterPlanningIsAnError() throws IOException {
        Path file = write("a.csv", "n\n1\n");
        try (Engine engine = Engine.create()) {
            engine.query("SET threads = 1").close();
            write("b.csv", "n\n2\n");
            try (Result result = engine.query("SELECT n FROM '" + file.resolveSibling("*.csv") + "'")) {
                write("b.csv", "m\n3\n");
                assertThatThrownBy(() -> result.stream().forEach(_ -> {})).hasMessageContainingAll("b.csv", "changed");
            }
        }
    }

    @Test
    void aWebServerSendsOnlyWhatIsNeededOfTheCurrentVersion() throws SQLException, IOException {
        parquet("t.parquet", "SELECT i % 7 AS small, md5(i::VARCHAR) AS large FROM range(50000) t(i)");
        try (FileServer server = new FileServer(folder)) {
            String query = "SELECT max(small) FROM '" + server.url() + "/t.parquet?signature=x'";
            assertThat(sql.rows(query)).containsExactly("6");
            assertThat(server.bytesSent()).isLessThan(Files.size(folder.resolve("t.parquet")) / 10);

            server.clearLog();
            assertThat(sql.rows(query)).containsExactly("6");
            assertThat(server.calls()).as("the version, then the column").hasSize(2);

            parquet("t.parquet", "SELECT 'x' AS other, 9 AS small");
            assertThat(sql.rows(query)).containsExactly("9");
        }
    }

    @Test
    void aBucketIsListedAndReadWithCredentials() throws Exception {
        Files.createDirectories(folder.resolve("bucket"));
        partitioned("bucket/obs");
        write("bucket/one.csv", "n\n1");
        try (S3Server server = new S3Server(folder)) {
            String keys =
                    "ENDPOINT '%s', KEY_ID '%s', SECRET '%s'".formatted(server.url(), S3Server.KEY_ID, S3Server.SECRET);
            sql.rows("ATTACH 's3://bucket/obs' AS whole (" + keys + ")");
            sql.rows("ATTACH 's3://bucket/obs/year=202[01]/*/data_?.parquet' AS part (" + keys + ")");
            sql.rows("ATTACH 's3://bucket/one.csv' AS one (" + keys + ")");
            assertThat(sql.rows("SELECT sum(i), max(year) FROM whole")).containsExactly("66|2022");
            assertThat(sql.rows("SELECT sum(i), max(year) FROM part")).containsExactly("40|2021");
            assertThat(sql.rows("SELECT n FROM one")).containsExactly("1");
        }
    }
}

package dev.ravelsql.connectors.files.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.connectors.files.SqlFixture;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class CsvTest extends SqlFixture {
    private static final String SCHEMA = "station VARCHAR, day DATE, rain DOUBLE, n BIGINT";
    private static final List<String> ROWS = List.of("00123|2021-03-14|1.5|1200", "A 7|2021-03-02|NULL|-3");

    private List<String> read(String text, String options) throws IOException {
        write("t.csv", text);
        return sql.rows("SELECT * FROM read_csv('@/t.csv'" + options + ")");
    }

    private void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> read(text, ""))
                .isInstanceOf(RavelException.class)
                .hasMessageContaining("t.csv")
                .hasMessageContainingAll(words);
    }

    @Test
    void everyWayToSaveATableReadsAsTheCleanFileDoes() throws IOException {
        for (String text : List.of(
                "station,day,rain,n\n00123,2021-03-14,1.5,1200\nA 7,2021-03-02,,-3\n",
                "\uFEFF\"station\",day,rain,n\r\n00123,2021-03-14,15e-1,1200\r\nA 7,2021-03-02,NA,-3",
                "station;day;rain;n\r00123;14.03.2021;1,5;1.200\rA 7;02.03.2021;;\u22123\r",
                "sep=;\nstation;day;rain;n\n00123;2021/03/14;1,500;1200\nA 7;2021/03/02;#N/A;-3\n",
                "Rain, by station\n\nstation\tday\train\tn\n00123\t3/14/2021\t1.5\t1,200\n\t\t\t\nA 7\t3/2/2021\t\t-3\n",
                "Rain,,,\nExported,2024-01-01,,\nstation,day,rain,n\n\n00123,14 Mar 2021,1.5,1200\n  \nA 7,2-Mar-2021,NaN,-3\n,,,\n",
                "station , day, rain, n,\n\"00123\", \"2021-03-14\", 1.5, 1200,\n A 7 , 2021-03-02, \"\", -3,\n")) {
            assertThat(read(text, "")).as(text).isEqualTo(ROWS);
            assertThat(sql.schema("'@/t.csv'")).as(text).isEqualTo(SCHEMA);
        }
    }

    @Test
    void readsWhatDuckDbWrites() throws SQLException {
        sql.duck("""
                COPY (SELECT i, hash(i) / 7e9 AS x, round(i / 7, 4) AS y, nullif(i % 3, 2) = 0 AS flag, DATE '1999-12-25' + i::INTEGER AS day,
                        TIMESTAMP '2000-01-01' + to_microseconds(i * 999999937) AS time,
                        ['a,b', 'say "hi"', 'two' || chr(10) || 'lines', 'NA', '雨', NULL][i % 6 + 1] AS text
                      FROM range(20000) t(i)) TO '@/big.CSV'""");
        sql.assertSameAsDuckDb("SELECT * FROM '@/big.CSV'");
    }

    @Test
    void headersAreToldFromData() throws IOException {
        assertThat(read("1,5;2,5\n3,5;4,5\n", "")).containsExactly("1.5|2.5", "3.5|4.5");
        assertThat(sql.schema("'@/t.csv'")).isEqualTo("column0 DOUBLE, column1 DOUBLE");
        assertThat(read("rain\n1,5\n2,25\n", "")).containsExactly("1.5", "2.25");
        assertThat(read("country,2019,2020\nNorway,1,2\n", "")).containsExactly("Norway|1|2");
        assertThat(read(",a,a\n0,x,y\n", "")).containsExactly("0|x|y");
        assertThat(sql.schema("'@/t.csv'")).isEqualTo("column0 BIGINT, a VARCHAR, a_1 VARCHAR");
        assertThat(read("a,b\n", "")).isEmpty();
    }

    @Test
    void codesStayText() throws IOException {
        assertThat(read("a,b,c\n007,+4722334455,12345678901234567890\n1,2,3\n", ""))
                .containsExactly("007|+4722334455|12345678901234567890", "1|2|3");
    }

    @Test
    void whatCanBeReadTwoWaysNamesTheOption() throws IOException {
        String dates = "day\n01/01/2024\n01/02/2024\n";
        assertRefused(dates, "'01/02/2024'", "line 3", "date_format");
        assertThat(read(dates, ", date_format := '%m/%d/%Y'")).containsExactly("2024-01-01", "2024-01-02");
        assertThat(read(dates + "13/02/2024 1:30 PM\n", ", sample_size := 1"))
                .containsExactly("2024-01-01 00:00:00", "2024-02-01 00:00:00", "2024-02-13 13:30:00");
        assertRefused("a;b\nx;1.234\n", "'1.234'", "line 2", "decimal");
        assertThat(read("a;b\nx;1.234\n", ", decimal := ','")).containsExactly("x|1234");
        String total = "a,b\nx,1\ny,2\nTotal,3\n";
        assertRefused(total, "line 4", "footer");
        assertThat(read(total, ", footer := 1")).containsExactly("x|1", "y|2");
        String units = "a,b\n,mm\nx,1\ny,2\n";
        assertRefused(units, "line 2", "header_rows");
        assertThat(read(units, ", header_rows := 2")).containsExactly("x|1", "y|2");
        assertRefused("a,b\nx,y,z\nu,v,w\n", "line 1", "skip");
    }

    @Test
    void totalsAndNotesBelowTheTableAreNotTakenForData() throws IOException {
        String table = "a;b\nx;1\ny;2\n";
        for (String footer : List.of(
                "Summe;3\n",
                "Total;3\nAverage;1,5\n",
                "Total :;3\n;\nMeasured by hand;\n",
                "Source: a survey;\nof two places;\n",
                ";\nMeasured by hand;\n",
                "* estimated\n")) {
            String option = "footer := "
                    + footer.lines().filter(line -> !line.equals(";")).count();
            assertRefused(table + footer, "below the table", option);
            assertThat(read(table + footer, ", " + option)).as(footer).containsExactly("x|1", "y|2");
        }
        assertThat(read(table + "Cape Town;\n", "")).containsExactly("x|1", "y|2", "Cape Town|NULL");
        assertThat(read(table + "\nCape Town;\nz;3\n", "")).hasSize(4);
        assertThat(read(table + "Summe;3\n", ", footer := 0")).hasSize(3);
    }

    @Test
    void titlesAsWideAsTheTableAreNotTakenForData() throws IOException {
        for (String titles : List.of("Station:,Oslo\nLatitude:,59.9\n,\n", "Stations,2024\n")) {
            String text = titles + "name,rain\nx,1\ny,2\nz,3\n";
            String option = "skip := " + titles.lines().count();
            assertRefused(text, option);
            assertThat(read(text, ", " + option)).containsExactly("x|1", "y|2", "z|3");
        }
    }

    @Test
    void aSparseHeaderAboveWordsIsNotTakenForATitle() throws IOException {
        for (String text : List.of("name,\nAda,x\nBo,y\n", "name,\n\nAda,x\n\nBo,y\n")) {
            assertRefused(text, "line 1", "skip := 0");
            assertThat(read(text, ", skip := 0")).containsExactly("Ada|x", "Bo|y");
        }
        assertRefused("name,\nAda,\nBo,y\nCy,z\n", "line 1", "skip := 0", "skip := 2");
        String commas = "name\nLie, Ada\nMoe, Bo\n";
        assertRefused(commas, "line 1", "skip := 1");
        assertThat(read(commas, ", delimiter := ';'")).containsExactly("Lie, Ada", "Moe, Bo");
        assertThat(read("People\n\nname,town\nAda,x\nBo,y\n", "")).containsExactly("Ada|x", "Bo|y");
    }

    @Test
    void wholeNumbersAmongDecimalsAreNotRoundedUnasked() throws IOException {
        for (String text : List.of(
                "k;n\na;9007199254740993\nb;1.5\n",
                "k;n\na;1,5\nb;-9007199254740993\n",
                "k;n\na;1.5\nb;9,007,199,254,740,993\n")) {
            assertRefused(text, "993'", "types");
            assertThat(read(text, ", types := 'n DOUBLE'")).hasSize(2);
        }
        assertThatThrownBy(() -> read("n\n1.5\n2.5\n9007199254740993\n", ", sample_size := 1"))
                .hasMessageContainingAll("line 4", "types");
        write("t.csv", "n\n1.5\n9007199254740994\n");
        assertThat(sql.rows("SELECT max(n)::BIGINT FROM '@/t.csv'")).containsExactly("9007199254740994");
        assertThat(read("k;n\na;9,007,199,254,740,993\n", "")).containsExactly("a|9007199254740993");
    }

    @Test
    void aFirstRowWithMissingValuesIsNotTakenForTheHeader() throws IOException {
        String text = "x,,NA\ny,1,2\nz,3,4\n";
        assertRefused(text, "line 1", "header := false");
        assertThat(read(text, ", header := false")).containsExactly("x|NULL|NULL", "y|1|2", "z|3|4");
    }

    @Test
    void lookalikesOfNumbersAndOffsetsStayText() throws IOException {
        assertThat(read("id,open,x,y\n12E3,2021-03-14 08:00-17:30,1E+03,1\u2019234.5\n", ""))
                .containsExactly("12E3|2021-03-14 08:00-17:30|1000.0|1234.5");
    }

    @Test
    void aLateRowThatBreaksATypeIsNeverLost() throws IOException {
        write("t.csv", "n\n" + "1\n".repeat(100_001) + "007\n");
        assertFails("SELECT max(n) FROM '@/t.csv'", ErrorCode.CONVERSION_ERROR, "'007'", "line 100003", "sample_size");
        assertThat(sql.rows("SELECT count(n), min(n) FROM read_csv('@/t.csv', sample_size := -1)"))
                .containsExactly("100002|007");
    }

    @Test
    void brokenRowsAreErrorsWithTheirLine() throws IOException {
        String ragged = "a,b\n1,2\n3\n5,6\n";
        assertRefused(ragged, "line 3", "null_padding");
        assertThat(read(ragged, ", null_padding := true")).containsExactly("1|2", "3|NULL", "5|6");
        assertRefused("a,b\n1,2\n3,4,5\n6,7\n", "line 3", "3 fields");
        assertRefused("a,b\n1,x\n2,\"y\n3,z\n", "line 3", "never closed");
        assertRefused("a,b\n1,x\n2,\"y\"z\n3,z\n", "quote");
        assertRefused("", "empty");
    }

    @Test
    void optionsOverrideWhatIsFound() throws IOException {
        assertThat(read(
                        "a \"title\r\nand more\r\n007:-999:20240131:1,5\r\n",
                        ", skip := 2, delimiter := ':', header := false, names := 'id, x, day, price', null := '-999',"
                                + " date_format := '%Y%m%d', types := 'id INTEGER, price DECIMAL(4,2)'"))
                .containsExactly("7|NULL|2024-01-31|1.50");
        assertThat(read("a\n1.50\n", ", all_varchar := true")).containsExactly("1.50");
        assertFails(
                "SELECT * FROM read_csv('@/t.csv', types := 'a BIGINT')",
                ErrorCode.CONVERSION_ERROR,
                "'1.50'",
                "line 2");
        assertFails("SELECT * FROM read_csv('@/t.csv', types := 'b BIGINT')", ErrorCode.UNKNOWN_NAME, "'b'");
    }

    @Test
    void bytesThatAreNotUtf8NeedTheirEncoding() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "city\n" + "Oslo\n".repeat(40_000) + "Bodø\n", ISO_8859_1);
        assertFails("SELECT * FROM '@/t.csv'", ErrorCode.CORRUPT_DATA, "t.csv", "encoding");
        assertThat(sql.rows("SELECT min(city) FROM read_csv('@/t.csv', encoding := 'latin1')"))
                .containsExactly("Bodø");
    }

    @Test
    void gzipIsReadAndItsDamageIsNamed() throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("t.tsv.gz")))) {
            out.write(("a\tb\n" + "1\t2\n".repeat(50_000)).getBytes(UTF_8));
        }
        assertThat(sql.rows("SELECT sum(b) FROM '@/t.tsv.gz'")).containsExactly("100000");
        byte[] bytes = Files.readAllBytes(folder.resolve("t.tsv.gz"));
        Files.write(folder.resolve("cut.tsv.gz"), Arrays.copyOf(bytes, bytes.length - 20));
        assertFails("SELECT sum(b) FROM '@/cut.tsv.gz'", ErrorCode.CORRUPT_DATA, "cut.tsv.gz", "cut short");
    }
}

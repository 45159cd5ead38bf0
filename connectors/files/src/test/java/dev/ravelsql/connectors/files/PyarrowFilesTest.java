package dev.ravelsql.connectors.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that {@code pyarrow/make.py} wrote, against DuckDB working out the same rows. */
class PyarrowFilesTest extends SqlFixture {
    private static final String EXPECTED = """
            SELECT i::VARCHAR, CASE WHEN i % 7 <> 3 THEN COLUMNS(* EXCLUDE (i))::VARCHAR END FROM (
              SELECT i, words[i % 3 + 1], words[i // 50 + 1], 'station ' || i, i % 2 = 0, i / 4, ((i - 75) / 4)::DECIMAL(12, 2),
                     TIMESTAMP '1969-12-29' + to_hours(i)
              FROM range(150) t(i), (SELECT ['rain', 'snow', 'a word too long to be inline'] AS words)) ORDER BY i""";
    private static final String READABLE = "i, \"view\", kind, text, flag, half, price, time";

    private void copy(String name) throws IOException {
        try (InputStream bytes = getClass().getResourceAsStream("/pyarrow/" + name)) {
            Files.copy(bytes, folder.resolve(name));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"int96.parquet", "version2.parquet", "lz4.feather", "appended.arrow", "replaced.arrows"})
    void readsEveryFlatColumn(String name) throws IOException, SQLException {
        copy(name);
        String from = " FROM '@/" + name + "'";
        assertThat(sql.rows("SELECT " + READABLE + from)).isEqualTo(sql.duck(EXPECTED));
        assertThat(sql.rows("SELECT count(*)" + from)).containsExactly("150");
        assertThat(sql.rows("SELECT i" + from + " WHERE price < -18.5 AND half < 1"))
                .containsExactly("0");
        assertFails("SELECT *" + from, ErrorCode.NOT_SUPPORTED, name, "'list'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"version2.parquet", "lz4.feather", "appended.arrow", "replaced.arrows"})
    void damageIsAnErrorThatNamesTheFile(String name) throws IOException {
        copy(name);
        assertDamageIsNamed(name, READABLE);
    }
}

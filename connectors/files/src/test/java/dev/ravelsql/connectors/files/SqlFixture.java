package dev.ravelsql.connectors.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder and the two engines, anew for each test. */
@SuppressWarnings("NullAway.Init") // JUnit sets the fields.
public abstract class SqlFixture {
    @TempDir
    protected Path folder;

    protected Sql sql;

    @BeforeEach
    final void start() throws SQLException {
        sql = new Sql(folder);
    }

    @AfterEach
    final void stop() throws SQLException {
        sql.close();
    }

    protected final Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    protected final void assertFails(String query, ErrorCode code, String... words) {
        assertThatThrownBy(() -> sql.rows(query))
                .hasMessageContainingAll(words)
                .isInstanceOfSatisfying(
                        RavelException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    /** Cuts the file short, which must fail, and changes its bytes, which may go unnoticed but must do no harm. */
    protected final void assertDamageIsNamed(String name, String columns) throws IOException {
        byte[] whole = Files.readAllBytes(folder.resolve(name));
        Random random = new Random(7);
        for (int round = 0; round < 150; round++) {
            String damaged = "damaged" + round + name;
            boolean cut = round % 10 == 0;
            byte[] bytes = Arrays.copyOf(whole, cut ? random.nextInt(whole.length) : whole.length);
            for (int changes = cut ? 0 : 1 + random.nextInt(3); changes > 0; changes--) {
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? random.nextInt() : 0x7F);
            }
            Files.write(folder.resolve(damaged), bytes);
            try {
                sql.rows("SELECT " + columns + " FROM '@/" + damaged + "'");
                assertThat(cut).as("a cut file was read: %s", damaged).isFalse();
            } catch (RavelException e) {
                // Damage to a column's name shows as an unknown column.
                if (e.code() != ErrorCode.UNKNOWN_NAME) {
                    assertThat(e).hasMessageContaining(damaged);
                }
            }
        }
    }
}

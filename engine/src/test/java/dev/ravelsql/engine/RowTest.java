package dev.ravelsql.engine;

import static dev.ravelsql.core.error.ErrorCode.AMBIGUOUS_NAME;
import static dev.ravelsql.core.error.ErrorCode.CONVERSION_ERROR;
import static dev.ravelsql.core.error.ErrorCode.INVALID_ARGUMENT;
import static dev.ravelsql.core.error.ErrorCode.OUT_OF_RANGE;
import static dev.ravelsql.core.error.ErrorCode.TYPE_MISMATCH;
import static dev.ravelsql.core.error.ErrorCode.UNKNOWN_NAME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RowTest extends EngineFixture {
    @Test
    void parametersComeBackAsTheyWent() {
        BigInteger largest = new BigInteger("18446744073709551615");
        LocalDateTime before1970 = LocalDateTime.parse("1969-12-31T23:59:59.999999");
        assertThat(row("SELECT ?", true).getBoolean(0)).isTrue();
        assertThat(row("SELECT ?", (byte) -3).getInt(0)).isEqualTo(-3);
        assertThat(row("SELECT ?", Long.MIN_VALUE).getLong(0)).isEqualTo(Long.MIN_VALUE);
        assertThat(row("SELECT ?", 0.1f).getFloat(0)).isEqualTo(0.1f);
        assertThat(row("SELECT ?", 0.1).getDouble(0)).isEqualTo(0.1);
        assertThat(row("SELECT ?", largest).getBigInteger(0)).isEqualTo(largest);
        assertThat(row("SELECT ?", "'; é --").getString(0)).isEqualTo("'; é --");
        assertThat(row("SELECT ?", before1970).getLocalDateTime(0)).isEqualTo(before1970);
        assertThat(row("SELECT ?", LocalDate.of(2020, 2, 29)).getLocalDate(0)).isEqualTo("2020-02-29");
        assertThat(row("SELECT ?", Duration.ofMillis(-1500)).getDuration(0)).isEqualTo(Duration.ofMillis(-1500));
        assertThat(texts("SELECT ?", Period.of(1, 2, 3))).containsExactly("1 year 2 months 3 days");
        assertThat(row("SELECT ?", OffsetDateTime.parse("2020-01-01T05:00+02:00"))
                        .getInstant(0))
                .isEqualTo(Instant.parse("2020-01-01T03:00:00Z"));
        for (String decimal : List.of("0", "0.00", "-0.005", "12.50", "1E+3", "999999999999999999")) {
            assertThat(row("SELECT ?", new BigDecimal(decimal)).getBigDecimal(0))
                    .isEqualByComparingTo(decimal);
        }
    }

    @Test
    void nullAndNanParametersAreNull() {
        assertThat(row("SELECT ?", (Object) null).isNull(0)).isTrue();
        assertThat(row("SELECT ?", (Object[]) null).isNull(0)).isTrue();
        assertThat(row("SELECT ? IS NULL", Double.NaN).getBoolean(0)).isTrue();
    }

    @Test
    void badParametersAreRefused() {
        assertFails(INVALID_ARGUMENT, "takes 2 parameters, but got 1", () -> rows("SELECT ?, ?", 1));
        assertFails(INVALID_ARGUMENT, "takes 0 parameters, but got 1", () -> rows("SELECT 1", 1));
        assertFails(TYPE_MISMATCH, "Parameter 2 is a int[]", () -> rows("SELECT ?, ?", 1, new int[0]));
        assertFails(OUT_OF_RANGE, "Parameter 1", () -> rows("SELECT ?", Instant.MAX));
        assertFails(OUT_OF_RANGE, "Parameter 1", () -> rows("SELECT ?", BigInteger.TWO.pow(64)));
    }

    @Test
    void nullIsNeverZero() {
        Row row = row("SELECT NULL::INTEGER AS n, NULL::FLOAT AS f, NULL::BOOLEAN AS b, NULL AS bare");
        for (String number : List.of("n", "f", "bare")) {
            assertThat(row.getDouble(number)).isNaN();
            assertThat(row.getFloat(number)).isNaN();
            assertThat(row.getBigDecimal(number)).isNull();
            assertThat(row.getString(number)).isNull();
            assertFails(CONVERSION_ERROR, "is NULL", () -> row.getLong(number));
            assertFails(CONVERSION_ERROR, "is NULL", () -> row.getInt(number));
        }
        assertFails(CONVERSION_ERROR, "is NULL", () -> row.getBoolean("b"));
    }

    @Test
    void lossyReadsThrow() {
        assertFails(CONVERSION_ERROR, "0.5", () -> row("SELECT 0.5").getLong(0));
        assertFails(CONVERSION_ERROR, "int", () -> row("SELECT ?", 1L << 32).getInt(0));
        assertFails(CONVERSION_ERROR, "float", () -> row("SELECT ?", 1e-300).getFloat(0));
        assertFails(
                CONVERSION_ERROR,
                "double",
                () -> row("SELECT ?", Long.MAX_VALUE).getDouble(0));
        assertFails(
                CONVERSION_ERROR,
                "long",
                () -> row("SELECT ?", BigInteger.TWO.pow(63)).getLong(0));
        assertFails(
                CONVERSION_ERROR,
                "Duration",
                () -> row("SELECT INTERVAL 1 MONTH").getDuration(0));
        assertFails(
                CONVERSION_ERROR,
                "LocalDate",
                () -> row("SELECT TIMESTAMP '2020-01-01 05:00:00'").getLocalDate(0));
        assertFails(TYPE_MISMATCH, "VARCHAR", () -> row("SELECT '1'").getDouble(0));
        assertThat(row("SELECT 2.0").getInt(0)).isEqualTo(2);
    }

    @Test
    void columnsAreFoundAsInSql() {
        Row row = row("SELECT 1 AS \"T\", 2 AS t, 3 AS wind, 4 AS twice, 5 AS twice");
        assertThat(List.of(row.getInt("T"), row.getInt("t"), row.getInt("WIND")))
                .containsExactly(1, 2, 3);
        assertFails(UNKNOWN_NAME, "Did you mean wind?", () -> row.getInt("wnd"));
        assertFails(AMBIGUOUS_NAME, "twice", () -> row.getInt("twice"));
        assertFails(INVALID_ARGUMENT, "0 to 4", () -> row.getInt(5));
    }

    @Test
    void rowLeftBehindInALongLoopIsRightOrThrows() throws IOException {
        engine.attach("c", counter(400_000));
        List<Row> rows = new ArrayList<>();
        try (Result result = engine.query("SELECT i, i::VARCHAR, i / 2, i % 2 = 0, nullif(i % 3, 0) FROM c")) {
            for (Row row : result) {
                assertIsRow(row, rows.size());
                rows.add(rows.size() == 300_000 ? row.keep() : row);
            }
        }
        for (int i : new int[] {0, 99_999, 300_000, 399_999}) {
            assertIsRow(rows.get(i), i);
        }
        for (int column = 0; column < 5; column++) {
            int gone = column;
            assertFails(ErrorCode.CLOSED, "keep()", () -> rows.get(200_000).getString(gone));
        }
        assertFails(ErrorCode.CLOSED, "keep()", () -> rows.get(200_000).keep());
    }

    private static void assertIsRow(Row row, int i) {
        boolean right = row.getInt(0) == i
                && row.getString(1).equals(Integer.toString(i))
                && row.getDouble(2) == i / 2.0
                && row.getBoolean(3) == (i % 2 == 0)
                && row.isNull(4) == (i % 3 == 0);
        assertThat(right).withFailMessage(() -> "row " + i + " is " + row).isTrue();
    }

    @Test
    void drainComputesEveryRow() throws IOException {
        engine.attach("c", counter(400_000));
        assertThat(engine.query("SELECT v FROM c WHERE i % 2 = 0").drain()).isEqualTo(200_000);
        assertFails(
                ErrorCode.CONVERSION_ERROR,
                "SMALLINT",
                () -> engine.query("SELECT i::SMALLINT FROM c").drain());
    }

    @Test
    void keptRowsStayRightAfterTheResultIsClosed() throws IOException {
        engine.attach("c", counter(50_000));
        assertThat(rows("SELECT i, i::VARCHAR, v FROM c").stream()
                        .map(row -> row.getLong(0) + row.getString(1) + row.getFloat(2)))
                .containsExactlyElementsOf(IntStream.range(0, 50_000)
                        .mapToObj(i -> i + "" + i + "7.0")
                        .toList());
    }
}

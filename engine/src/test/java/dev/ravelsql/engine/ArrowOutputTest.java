package dev.ravelsql.engine;

import static dev.ravelsql.core.error.ErrorCode.CLOSED;
import static dev.ravelsql.core.error.ErrorCode.CONVERSION_ERROR;
import static dev.ravelsql.core.error.ErrorCode.TYPE_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.junit.jupiter.api.Test;

class ArrowOutputTest extends EngineFixture {
    @Test
    void eachTypeHasItsArrowTypeAndValue() throws IOException {
        assertColumn("(-5)::TINYINT", "Int(8, true)", (byte) -5);
        assertColumn("(-300)::SMALLINT", "Int(16, true)", (short) -300);
        assertColumn("65535::USMALLINT", "Int(16, false)", (char) 65535);
        assertColumn("70000", "Int(32, true)", 70000);
        assertColumn("5000000000", "Int(64, true)", 5_000_000_000L);
        assertColumn("(-1.25)::DECIMAL(5,2)", "Decimal(5, 2, 128)", new BigDecimal("-1.25"));
        assertColumn("1.5::FLOAT", "FloatingPoint(SINGLE)", 1.5f);
        assertColumn("1.5::DOUBLE", "FloatingPoint(DOUBLE)", 1.5);
        assertColumn("true", "Bool", true);
        assertColumn("'né'", "Utf8", "né");
        assertColumn("''", "Utf8", "");
        assertColumn("DATE '1969-12-31'", "Date(DAY)", -1);
        assertColumn(
                "TIMESTAMP '2020-01-01 05:00:00'", "Timestamp(MICROSECOND, null)", LocalDateTime.of(2020, 1, 1, 5, 0));
        assertColumn("INTERVAL '1 day 2 hours'", "Duration(MICROSECOND)", Duration.ofHours(26));
        assertColumn("NULL", "Null", null);
    }

    @Test
    void nanBecomesAValidityBit() throws IOException {
        engine.attach("ocean", OCEAN);
        List<Object> expected = new ArrayList<>();
        rows("SELECT sst FROM ocean.month_lat_lon")
                .forEach(row -> expected.add(row.isNull(0) ? null : row.getFloat(0)));
        assertThat(expected).hasSize(12 * 90 * 180).containsNull();
        assertThat(column("SELECT sst FROM ocean.month_lat_lon", "FloatingPoint(SINGLE)"))
                .isEqualTo(expected);
    }

    @Test
    void aModelCalendarIsText() throws IOException {
        String store = uniformStore(3, 59, """
                {"units": "days since 2000-01-01", "calendar": "360_day"}""");
        String sql = "SELECT v FROM '" + store + "'";
        assertThat(column(sql, "Utf8")).isEqualTo(Collections.nCopies(3, "2000-02-30 00:00:00"));
        assertFails(TYPE_MISMATCH, "getString", () -> rows(sql).getFirst().getInstant(0));
    }

    @Test
    void anIntervalWithMonthsIsRefused() {
        assertFails(
                CONVERSION_ERROR,
                "Cast it to VARCHAR",
                () -> column("SELECT INTERVAL 1 MONTH", "Duration(MICROSECOND)"));
    }

    @Test
    void aLoadedBatchIsCountedAndOutlivesItsEngine() throws IOException {
        engine.attach("c", counter(1_000_000));
        try (Result result = engine.query("SELECT i FROM c")) {
            ArrowReader reader = result.arrow();
            assertThat(reader.loadNextBatch()).isTrue();
            engine.close();
            assertThat(engine.bytesInUse()).isPositive();
            assertThat(reader.getVectorSchemaRoot().getVector(0).getObject(5)).isEqualTo(5L);
            assertFails(CLOSED, "closed", reader::loadNextBatch);
        }
    }

    /** Checks a value as a constant, and between NULLs, over a length that ends within a word of the bitmap. */
    private void assertColumn(String literal, String type, Object value) throws IOException {
        String from = " FROM '" + counter(131) + "'";
        assertThat(column("SELECT " + literal + from, type)).isEqualTo(Collections.nCopies(131, value));
        assertThat(column("SELECT CASE WHEN i % 3 = 0 THEN " + literal + " END" + from, type))
                .isEqualTo(IntStream.range(0, 131)
                        .mapToObj(i -> i % 3 == 0 ? value : null)
                        .toList());
    }

    private List<Object> column(String sql, String type) throws IOException {
        List<Object> values = new ArrayList<>();
        try (ArrowReader reader = engine.query(sql).arrow()) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            FieldVector vector = root.getVector(0);
            assertThat(vector.getField().getType()).hasToString(type);
            while (reader.loadNextBatch()) {
                ValueVectorUtility.validateFull(root);
                for (int row = 0; row < root.getRowCount(); row++) {
                    Object value = vector.getObject(row);
                    values.add(value instanceof org.apache.arrow.vector.util.Text text ? text.toString() : value);
                }
            }
        }
        return values;
    }
}

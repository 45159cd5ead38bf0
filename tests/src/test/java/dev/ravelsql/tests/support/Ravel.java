package dev.ravelsql.tests.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import dev.ravelsql.tests.support.Rows.Cell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives each test an engine, and fails the test if off-heap memory is in use after any statement, or at its end. */
public final class Ravel implements AfterEachCallback {
    public static final Path ROOT = Path.of(System.getProperty("ravel.root"));

    private final Engine engine = Engine.create();

    public Engine engine() {
        return engine;
    }

    public void attach(String name, Path store) {
        engine.attach(name, store.toString());
    }

    public void execute(String... statements) {
        for (String sql : statements) {
            query(sql);
        }
    }

    public Rows query(String sql) {
        try (Result result = engine.query(sql)) {
            List<List<Cell>> rows = new ArrayList<>();
            for (Row row : result) {
                rows.add(IntStream.range(0, result.columns().size())
                        .mapToObj(i -> cell(row, i, result.columns().get(i).type()))
                        .toList());
            }
            return new Rows(rows);
        } finally {
            assertNothingInUse(sql);
        }
    }

    private static Cell cell(Row row, int column, DataType type) {
        if (row.isNull(column)) {
            return Cell.of(null);
        }
        if (type == Primitive.FLOAT) {
            return Cell.of(row.getFloat(column));
        }
        if (type == Primitive.DOUBLE) {
            return Cell.of(row.getDouble(column));
        }
        boolean exact = type instanceof IntegerType || type instanceof DecimalType;
        return Cell.of(exact ? row.getBigDecimal(column) : row.getString(column));
    }

    /** Fails unless the statement fails with this code, and with these phrases in its message. */
    public RavelException assertFails(String sql, ErrorCode code, String... phrases) {
        RavelException error = assertThrows(RavelException.class, () -> query(sql), sql);
        assertThat(error.code()).as("%s: %s", sql, error.getMessage()).isEqualTo(code);
        for (String phrase : phrases) {
            assertThat(error).hasMessageContaining(phrase);
        }
        return error;
    }

    /** Takes the expected rows as {@link Rows#parse} does. */
    public void assertQuery(String sql, String rows) {
        query(sql).assertMatches(Rows.parse(rows), sql);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        try (engine) {
            assertNothingInUse("the test");
        }
    }

    private void assertNothingInUse(String after) {
        assertThat(engine.bytesInUse())
                .as("off-heap bytes in use after %s", after)
                .isZero();
    }
}

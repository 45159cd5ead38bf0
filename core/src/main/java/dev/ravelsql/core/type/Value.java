package dev.ravelsql.core.type;

import org.jspecify.annotations.Nullable;

/** One value, by its {@link Layout}. The {@link DataType} that goes with it says what it means. */
public sealed interface Value {
    Value NULL = new Null();

    static Value of(boolean value) {
        return new Bool(value);
    }

    static Value of(long value) {
        return new Int(value);
    }

    static Value of(double value) {
        return Double.isNaN(value) ? NULL : new Real(value);
    }

    static Value of(@Nullable String value) {
        return value == null ? NULL : new Text(value);
    }

    record Null() implements Value {}

    record Bool(boolean value) implements Value {}

    record Int(long value) implements Value {}

    /** A DOUBLE, or a FLOAT widened exactly. Never NaN. */
    record Real(double value) implements Value {}

    record Text(String value) implements Value {}

    record Interval(int months, int days, long micros) implements Value {}
}

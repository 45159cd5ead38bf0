package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import org.jspecify.annotations.Nullable;

/** One way to write the values of a type. */
record Spelling(DataType type, Habit habit, Parser parser) {
    static final Spelling TEXT = new Spelling(Primitive.VARCHAR, Habit.NONE, Value::of);

    /** What a writer does throughout a file, so that one column can settle a doubt about another. */
    enum Habit {
        NONE,
        DECIMAL_POINT,
        DECIMAL_COMMA,
        DAY_FIRST,
        MONTH_FIRST
    }

    @FunctionalInterface
    interface Parser {
        /** Null if the cell, which is not empty, is not written this way. */
        @Nullable
        Value parse(String cell);
    }
}

package dev.ravelsql.exec.function;

import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An argument in a test: a column of values, or a literal. */
record Operand(Argument argument, List<Value> values) {
    /** A column from text, in which {@code NULL} is NULL. */
    static Operand column(DataType type, String... texts) {
        return new Operand(
                Argument.of(type),
                Stream.of(texts).map(text -> value(type, text)).toList());
    }

    static Operand literal(DataType type, String text) {
        Value value = value(type, text);
        return new Operand(new Argument(type, Optional.of(value), true), List.of(value));
    }

    static Operand text(String text) {
        return literal(Primitive.VARCHAR, text);
    }

    static Operand integer(int number) {
        return literal(IntegerType.INTEGER, Integer.toString(number));
    }

    private static Value value(DataType type, String text) {
        return text.equals("NULL") ? Value.NULL : ValueText.parse(type, text);
    }

    DataType type() {
        return argument.type();
    }

    Operand with(List<Value> others) {
        return new Operand(argument, others);
    }
}

package dev.ravelsql.exec.function;

import static dev.ravelsql.exec.function.Operand.column;

import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.Decimals;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Columns of edge values, and a few seeded ones, for each type. */
final class Samples {
    static final Operand BOOLEANS = column(Primitive.BOOLEAN, "true", "false", "NULL");
    static final Operand COUNTS = column(IntegerType.INTEGER, "-7", "-2", "-1", "0", "1", "2", "3", "7", "NULL");
    static final Operand FLOATS = column(
            Primitive.FLOAT,
            "0",
            "-0.0",
            "0.1",
            "1",
            "-1",
            "2.5",
            "-3.5",
            "273.15",
            "16777216",
            "3e38",
            "1e-45",
            "inf",
            "-inf",
            "NULL");
    static final Operand DOUBLES = column(
            Primitive.DOUBLE,
            "0",
            "-0.0",
            "0.1",
            "0.49999999999999994",
            "1",
            "-1",
            "2",
            "2.5",
            "-3.5",
            "8",
            "1234.5678",
            "1e15",
            "1e16",
            "1e19",
            "0.0001",
            "0.00001",
            "1e300",
            "5e-324",
            "inf",
            "-inf",
            "NULL");
    static final Operand TEXTS = column(
            Primitive.VARCHAR, "", "a", "ab", "abcabc", "  a b ", "Ärger über", "a🌊b", "a%b_", "a,b,,c", "NULL");
    static final Operand DATES = column(
            Primitive.DATE,
            "1970-01-01",
            "1969-12-31",
            "2000-02-29",
            "2020-01-31",
            "2021-01-03",
            "1582-10-10",
            "0001-01-01",
            "0044-03-15 (BC)",
            "12345-06-07",
            "NULL");
    static final Operand INTERVALS = column(
            Primitive.INTERVAL,
            "0 seconds",
            "1 month",
            "30 days",
            "720 hours",
            "-1 month",
            "1 day",
            "90 minutes",
            "-0.000001 seconds",
            "125 years 5 months 17 days 27:08:09.12345",
            "-14 months -3 days -04:05:06.5",
            "NULL");
    static final Operand TIMESTAMPS = timestamps();

    private Samples() {}

    static List<Operand> numbers() {
        List<Operand> numbers = new ArrayList<>();
        for (DataType type : IntegerType.values()) {
            numbers.add(exact(type));
        }
        numbers.addAll(List.of(
                exact(new DecimalType(4, 1)),
                exact(new DecimalType(9, 4)),
                exact(new DecimalType(18, 3)),
                FLOATS,
                DOUBLES));
        return numbers;
    }

    static Operand exact(DataType type) {
        Random random = new Random(type.toString().hashCode());
        long min = Decimals.min(type);
        long max = Decimals.max(type);
        LongStream signed = min < 0 ? LongStream.of(min, min + 1, -1, -25) : LongStream.of(0);
        LongStream common = LongStream.of(0, 1, 2, 15, max, max - 1, random.nextLong(max >>> 1));
        Stream<Value> values = LongStream.concat(signed, common).distinct().mapToObj(Value::of);
        return new Operand(
                Argument.of(type), Stream.concat(values, Stream.of(Value.NULL)).toList());
    }

    private static Operand timestamps() {
        Operand edges = column(
                TimestampType.TIMESTAMP,
                "1970-01-01",
                "1969-12-31 23:59:59.999",
                "2000-02-29 12:00:00",
                "2020-01-31 05:06:07.089",
                "2021-01-03",
                "2024-12-30 23:59:59.999999",
                "1900-03-01",
                "0001-01-01",
                "0044-03-15 (BC) 11:00:00",
                "NULL");
        Stream<Value> seeded = new Random(2)
                .longs(8, -4_000_000_000_000_000L, 8_000_000_000_000_000L)
                .mapToObj(Value::of);
        return edges.with(Stream.concat(edges.values().stream(), seeded).toList());
    }
}

package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.function.Signature;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Declaration;
import java.util.List;

/** The aggregate functions. All skip NULLs, and all but COUNT give NULL for a group with no values. */
public final class Aggregates {
    private Aggregates() {}

    public static List<Declaration<AggregateFunction>> all() {
        return List.of(
                Declaration.declare(
                        "count",
                        "count(*) or count(x)",
                        "The number of rows, or of values that are not NULL.",
                        "count(*)",
                        Aggregates::count),
                Declaration.declare(
                        "sum",
                        "sum(number)",
                        "The total. Floats add in DOUBLE; an integer total that does not fit 64 bits is an error.",
                        "sum(1.5)",
                        call -> total(call, false)),
                Declaration.declare(
                        "avg, mean",
                        "avg(number) or avg(timestamp)",
                        "The arithmetic mean.",
                        "avg(1.5)",
                        call -> total(call, true)),
                Declaration.declare("min", "min(x)", "The smallest value.", "min(1.5)", call -> extreme(call, false)),
                Declaration.declare("max", "max(x)", "The largest value.", "max(1.5)", call -> extreme(call, true)),
                Declaration.declare(
                        "bool_and",
                        "bool_and(boolean)",
                        "Whether all values are true.",
                        "bool_and(1 < 2)",
                        call -> logic(call, false)),
                Declaration.declare(
                        "bool_or",
                        "bool_or(boolean)",
                        "Whether any value is true.",
                        "bool_or(1 < 2)",
                        call -> logic(call, true)),
                spread("var_samp, variance", "The sample variance, over n - 1.", new Variance(true, false)),
                spread(
                        "var_pop",
                        "The population variance, over n, as xarray's `var` gives.",
                        new Variance(false, false)),
                spread("stddev_samp, stddev", "The sample standard deviation.", new Variance(true, true)),
                spread(
                        "stddev_pop",
                        "The population standard deviation, as xarray's `std` gives.",
                        new Variance(false, true)));
    }

    private static AggregateFunction count(Call call) {
        List<DataType> types =
                call.expect(0, 1).arguments().stream().map(Argument::type).toList();
        return new AggregateFunction(new Signature(call.name(), types, IntegerType.BIGINT), new Count());
    }

    private static AggregateFunction total(Call call, boolean mean) {
        DataType given = call.expect(1).type(0);
        if (mean && (given instanceof TimestampType || given == Primitive.DATE)) {
            DataType time = call.timestamp(0);
            return bound(call, time, time, new ExactSum(time, time, true));
        }
        DataType type = given == Primitive.BOOLEAN ? IntegerType.INTEGER : call.number(0);
        if (type.isFloatingPoint()) {
            return bound(call, type, Primitive.DOUBLE, new RealSum(mean));
        }
        DataType sum = type instanceof DecimalType decimal
                ? new DecimalType(DecimalType.MAX_PRECISION, decimal.scale())
                : type == IntegerType.UBIGINT ? type : IntegerType.BIGINT;
        DataType result = mean ? Primitive.DOUBLE : sum;
        return bound(call, type, result, new ExactSum(type, result, mean));
    }

    private static AggregateFunction extreme(Call call, boolean max) {
        DataType type = call.expect(1).type(0);
        Accumulator accumulator = switch (type.layout()) {
            case FLOAT, DOUBLE -> new RealExtreme(max);
            case BOOL, LONG -> new LongExtreme(max, type == IntegerType.UBIGINT);
            case TEXT, INTERVAL -> new WideExtreme(max, type.layout());
        };
        return bound(call, type, type, accumulator);
    }

    private static AggregateFunction logic(Call call, boolean any) {
        if (call.expect(1).type(0) != Primitive.BOOLEAN && !call.isUntyped(0)) {
            throw call.mismatch();
        }
        return bound(call, Primitive.BOOLEAN, Primitive.BOOLEAN, new LongExtreme(any, false));
    }

    private static Declaration<AggregateFunction> spread(String names, String summary, Variance variance) {
        String name = names.split(",", -1)[0];
        return Declaration.declare(names, name + "(number)", summary, name + "(1.5)", call -> {
            DataType type = call.expect(1).number(0) == Primitive.FLOAT ? Primitive.FLOAT : Primitive.DOUBLE;
            return bound(call, type, Primitive.DOUBLE, variance);
        });
    }

    private static AggregateFunction bound(Call call, DataType parameter, DataType result, Accumulator accumulator) {
        return new AggregateFunction(new Signature(call.name(), List.of(parameter), result), accumulator);
    }
}

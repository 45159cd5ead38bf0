package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Decimals;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Declaration;
import java.util.List;

/** The declarations of the quantiles. */
final class Quantiles {
    private Quantiles() {}

    static List<Declaration<AggregateFunction>> all() {
        return List.of(
                Declaration.declare(
                        "median",
                        "median(x)",
                        "The exact middle number, time or interval. Of an even count it is the mean of the middle two, or the lesser interval.",
                        "median(1.5)",
                        call -> call.expect(1).type(0) == Primitive.INTERVAL
                                ? discrete(call, 0.5)
                                : continuous(call, 0.5)),
                Declaration.declare(
                        "quantile_cont",
                        "quantile_cont(x, fraction)",
                        "The exact quantile at a constant fraction from 0 to 1, interpolated between its neighbours, as xarray's `quantile` gives.",
                        "quantile_cont(1.5, 0.9)",
                        call -> continuous(call, fraction(call))),
                Declaration.declare(
                        "quantile_disc, quantile",
                        "quantile_disc(x, fraction)",
                        "The least value that at least this fraction of the values do not exceed.",
                        "quantile_disc(1.5, 0.9)",
                        call -> discrete(call, fraction(call))),
                Declaration.declare(
                        "approx_quantile",
                        "approx_quantile(x, fraction)",
                        "As quantile_disc for numbers and times, in under 1 MB a group. It is exact up to 2,048 values, and up to 2 billion its rank is off by at most 1% of their count.",
                        "approx_quantile(1.5, 0.9)",
                        call -> {
                            double fraction = fraction(call);
                            DataType type = ranked(call);
                            if (type == Primitive.INTERVAL) {
                                throw call.mismatch();
                            }
                            return bound(call, type, type, new QuantileSketch(new Ranked(type), fraction));
                        }));
    }

    private static AggregateFunction discrete(Call call, double fraction) {
        DataType type = ranked(call);
        return bound(call, type, type, new Quantile(new Ranked(type), fraction, false));
    }

    private static AggregateFunction continuous(Call call, double fraction) {
        DataType type = call.type(0) == Primitive.DATE ? TimestampType.TIMESTAMP : ranked(call);
        return bound(
                call,
                type,
                type instanceof IntegerType ? Primitive.DOUBLE : type,
                new Quantile(new Ranked(type), fraction, true));
    }

    private static DataType ranked(Call call) {
        return call.type(0).isTime() || call.type(0) == Primitive.INTERVAL ? call.type(0) : call.number(0);
    }

    private static double fraction(Call call) {
        DataType type = call.expect(2).number(1);
        double fraction = switch (call.arguments().get(1).constant().orElse(Value.NULL)) {
            case Value.Int(long unscaled) -> Decimals.toDouble(type, unscaled);
            case Value.Real(double real) -> real;
            default -> -1;
        };
        if (fraction < 0 || fraction > 1) {
            throw new RavelException(
                    ErrorCode.INVALID_ARGUMENT, "The fraction of " + call.name() + " must be a constant from 0 to 1.");
        }
        return fraction;
    }

    private static AggregateFunction bound(Call call, DataType type, DataType result, Accumulator accumulator) {
        return Aggregates.bound(
                call, call.count() == 1 ? List.of(type) : List.of(type, Primitive.DOUBLE), result, accumulator);
    }
}

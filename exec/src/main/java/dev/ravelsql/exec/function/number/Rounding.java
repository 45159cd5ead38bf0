package dev.ravelsql.exec.function.number;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Run;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.Decimals;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Lane;
import dev.ravelsql.exec.function.Runs;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The ways to drop digits. */
public enum Rounding {
    FLOOR,
    CEILING,
    TOWARDS_ZERO,
    HALF_AWAY_FROM_ZERO;

    /** The whole number that a real rounds to. */
    public double of(double x) {
        return switch (this) {
            case FLOOR -> Math.floor(x);
            case CEILING -> Math.ceil(x);
            case TOWARDS_ZERO -> x < 0 ? Math.ceil(x) : Math.floor(x);
            // With a full half, the largest double below 0.5 would round up.
            case HALF_AWAY_FROM_ZERO -> Math.copySign(Math.floor(Math.abs(x) + 0.49999999999999994), x);
        };
    }

    /** The whole number that a quotient rounds to, for a positive divisor. */
    public long divide(long x, long divisor) {
        return switch (this) {
            case FLOOR -> Math.floorDiv(x, divisor);
            case CEILING -> Math.ceilDiv(x, divisor);
            case TOWARDS_ZERO -> x / divisor;
            case HALF_AWAY_FROM_ZERO -> x / divisor + (2 * Math.abs(x % divisor) >= divisor ? Long.signum(x) : 0);
        };
    }

    ScalarFunction bind(Call call) {
        boolean takesDigits = this == TOWARDS_ZERO || this == HALF_AWAY_FROM_ZERO;
        DataType own = call.expect(1, takesDigits ? 2 : 1).number(0);
        DataType type = own instanceof IntegerType integer ? typeFor(integer) : own;
        if (call.count() == 2 && !call.isUntyped(1) && !(call.type(1) instanceof IntegerType)) {
            throw call.mismatch();
        }
        List<DataType> parameters = call.count() == 1 ? List.of(type) : List.of(type, IntegerType.INTEGER);
        if (type instanceof DecimalType decimal) {
            return bindDecimal(call, parameters, decimal);
        }
        if (type instanceof IntegerType integer) {
            return call.bound(
                    parameters,
                    type,
                    call.count() == 1 ? Runs.firstArgument() : Lane.strict(type, lane -> integer(lane, integer)));
        }
        return call.bound(parameters, type, call.count() == 1 ? this::whole : this::toDigits);
    }

    private DataType typeFor(IntegerType type) {
        return switch (this) {
            case FLOOR, CEILING -> Primitive.DOUBLE;
            case TOWARDS_ZERO -> type;
            case HALF_AWAY_FROM_ZERO -> type.signed() || type == IntegerType.UBIGINT ? type : IntegerType.BIGINT;
        };
    }

    private Vector whole(Run run) {
        Vector values = run.argument(0);
        Vector out = run.allocate(values.layout());
        int length = run.length();
        for (int lane = 0; lane < length; lane++) {
            out.setReal(lane, of(values.getReal(lane)));
        }
        return out;
    }

    private Vector toDigits(Run run) {
        Vector values = run.argument(0);
        Vector digits = run.argument(1);
        Vector out = run.allocate(values.layout());
        long places = 0;
        double factor = 1;
        int length = run.length();
        for (int lane = 0; lane < length; lane++) {
            if (digits.getLong(lane) != places) {
                places = digits.getLong(lane);
                factor = Math.pow(10, Math.abs((double) places));
            }
            double x = values.getReal(lane);
            double rounded = places < 0 ? of(x / factor) * factor : of(x * factor) / factor;
            if (!Double.isFinite(rounded)) {
                rounded = places < 0 && Double.isFinite(x) && Double.isNaN(rounded) ? 0 : x;
            }
            out.setReal(lane, digits.isNull(lane) ? Double.NaN : rounded);
        }
        return out;
    }

    private void integer(Lane lane, IntegerType type) {
        if (lane.integer(1) >= 0) {
            lane.setLong(lane.integer(0));
            return;
        }
        OptionalLong rounded = Decimals.nearest(
                type,
                Decimals.toBigDecimal(type, lane.integer(0))
                        .setScale(
                                (int) Math.max(lane.integer(1), -21),
                                this == TOWARDS_ZERO ? RoundingMode.DOWN : RoundingMode.HALF_UP));
        lane.requireInRange(rounded.isPresent());
        lane.setLong(rounded.orElse(0));
    }

    private ScalarFunction bindDecimal(Call call, List<DataType> parameters, DecimalType type) {
        Optional<Value> constant = call.count() == 1
                ? Optional.of(Value.of(0L))
                : call.arguments().get(1).constant();
        if (!(constant.orElse(Value.NULL) instanceof Value.Int(long digits))) {
            // The digits decide the type, so without them there is no exact one.
            return call.bound(List.of(Primitive.DOUBLE, IntegerType.INTEGER), Primitive.DOUBLE, this::toDigits);
        }
        int kept = Math.clamp(digits, -Decimals.integerDigits(type) - 1, type.scale());
        DecimalType result = new DecimalType(type.precision(), Math.max(kept, 0));
        if (kept < -Decimals.integerDigits(type)) {
            return call.bound(parameters, result, Lane.strict(result, lane -> lane.setLong(0)));
        }
        long divisor = Decimals.powerOfTen(type.scale() - kept);
        long factor = Decimals.powerOfTen(Math.max(-kept, 0));
        long max = Decimals.max(result);
        return call.bound(parameters, result, Lane.strict(result, lane -> {
            long rounded = divide(lane.integer(0), divisor) * factor;
            lane.requireInRange(Math.abs(rounded) <= max);
            lane.setLong(rounded);
        }));
    }
}

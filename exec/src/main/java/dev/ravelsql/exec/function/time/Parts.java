package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.IntegerType.BIGINT;
import static dev.ravelsql.core.type.Primitive.DOUBLE;
import static dev.ravelsql.core.type.Primitive.INTERVAL;
import static dev.ravelsql.core.type.Primitive.VARCHAR;
import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.Coercions;
import dev.ravelsql.core.function.Run;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.function.Signature;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.time.DatePart;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Lane;
import dev.ravelsql.exec.function.Runs;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;

/** The functions that take a {@link DatePart}. */
final class Parts {
    private static final double MICROS_PER_SECOND = 1e6;
    private static final long SECONDS_PER_DAY = 86_400;

    private Parts() {}

    /** Binds a call whose first argument names a part. If that is NULL, so is the result. */
    static ScalarFunction named(Call call, int arguments, BiFunction<Call, DatePart, ScalarFunction> binder) {
        Optional<DatePart> part = call.expect(arguments)
                .constantText(0, "part")
                .map(name -> DatePart.named(name)
                        .orElseThrow(() -> new RavelException(
                                ErrorCode.INVALID_ARGUMENT,
                                ValueText.quote(name) + " is not a part of a date."
                                        + Names.suggestion(name, DatePart.allNames()))));
        ScalarFunction function = binder.apply(call, part.orElse(DatePart.DAY));
        Signature signature = function.signature();
        return part.isPresent()
                ? function
                : call.bound(signature.parameters(), signature.result(), Runs.constant(signature.result(), Value.NULL));
    }

    /** A part of the last argument. */
    static ScalarFunction extract(Call call, DatePart part) {
        int at = call.count() - 1;
        if (call.type(at) == INTERVAL) {
            return call.byLane(part == DatePart.EPOCH ? DOUBLE : BIGINT, ofInterval(part, at), endingIn(at, INTERVAL));
        }
        TimestampType type = call.timestamp(at);
        Calendar calendar = type.calendar();
        if (part == DatePart.EPOCH) {
            return call.byLane(
                    DOUBLE, lane -> lane.setReal((double) lane.integer(at) / MICROS_PER_SECOND), endingIn(at, type));
        }
        if (part == DatePart.JULIAN_DAY) {
            return call.byLane(
                    DOUBLE,
                    lane -> lane.setReal(
                            (double) calendar.julianDay(0) + (double) lane.integer(at) / (double) MICROS_PER_DAY),
                    endingIn(at, type));
        }
        return call.returning(BIGINT, run -> extract(run, run.argument(at), calendar, part), endingIn(at, type));
    }

    private static Vector extract(Run run, Vector times, Calendar calendar, DatePart part) {
        Vector out = new Vector(Layout.LONG, run.scratch().allocate(run.length() * 8L), times.validity(), AxisSet.ROWS);
        TimeFields fields = new TimeFields(calendar);
        int length = run.length();
        for (int lane = 0; lane < length; lane++) {
            fields.moveTo(times.getLong(lane));
            out.setLong(lane, fields.get(part));
        }
        return out;
    }

    private static Lane.Function ofInterval(DatePart part, int at) {
        return switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> lane -> lane.setLong(lane.months(at) / part.months());
            case QUARTER -> lane -> lane.setLong(lane.months(at) % 12 / 3 + 1);
            case MONTH -> lane -> lane.setLong(lane.months(at) % 12);
            case DAY -> lane -> lane.setLong(lane.days(at));
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND ->
                lane -> lane.setLong(TimeFields.clockPart(part, lane.micros(at)));
            case EPOCH ->
                lane -> {
                    long years = lane.months(at) / 12;
                    long days = years * 365 + lane.months(at) % 12 * 30 + lane.days(at);
                    long seconds = days * SECONDS_PER_DAY + years * SECONDS_PER_DAY / 4;
                    lane.setReal((double) seconds + (double) lane.micros(at) / MICROS_PER_SECOND);
                };
            case WEEK, DAY_OF_WEEK, ISO_DAY_OF_WEEK, DAY_OF_YEAR, ISO_YEAR, YEAR_WEEK, ERA, JULIAN_DAY, TIMEZONE ->
                throw unfit("An interval has no", part);
        };
    }

    static ScalarFunction truncate(Call call, DatePart part) {
        if (part == DatePart.ERA || part == DatePart.TIMEZONE || (call.type(1) == INTERVAL && !part.isUnit())) {
            throw unfit("date_trunc can't round down to a", part);
        }
        if (call.type(1) == INTERVAL) {
            return call.byLane(INTERVAL, lane -> truncateInterval(lane, part), VARCHAR, INTERVAL);
        }
        TimestampType type = call.timestamp(1);
        return call.returning(type, run -> truncate(run, type.calendar(), part), VARCHAR, type);
    }

    private static Vector truncate(Run run, Calendar calendar, DatePart part) {
        Vector times = run.argument(1);
        Vector out = run.allocate(Layout.LONG);
        TimeFields fields = new TimeFields(calendar);
        boolean anyNull = false;
        int length = run.length();
        for (int lane = 0; lane < length; lane++) {
            fields.moveTo(times.getLong(lane));
            long day = fields.firstDay(part);
            out.setLong(lane, day * MICROS_PER_DAY + fields.firstTime(part));
            if (times.isNull(lane)) {
                out.setNull(lane);
                anyNull = true;
            } else if (day < Long.MIN_VALUE / MICROS_PER_DAY) {
                run.fail(
                        out, lane, ErrorCode.OUT_OF_RANGE, () -> "Overflow: the result is before the first TIMESTAMP.");
                anyNull = true;
            }
        }
        return anyNull ? out : out.withoutValidity();
    }

    private static void truncateInterval(Lane lane, DatePart unit) {
        if (unit.months() > 0) {
            lane.setInterval(lane.months(1) - lane.months(1) % unit.months(), 0, 0);
        } else if (unit.days() > 0) {
            lane.setInterval(lane.months(1), lane.days(1) - lane.days(1) % unit.days(), 0);
        } else {
            lane.setInterval(lane.months(1), lane.days(1), lane.micros(1) - lane.micros(1) % unit.micros());
        }
    }

    static ScalarFunction difference(Call call, DatePart part) {
        if (part == DatePart.ERA || part == DatePart.TIMEZONE) {
            throw unfit("date_diff can't count by", part);
        }
        call.timestamp(1);
        call.timestamp(2);
        TimestampType type = Coercions.commonType(call.arguments().subList(1, 3)) instanceof TimestampType common
                ? common
                : TimestampType.TIMESTAMP;
        int days = part == DatePart.WEEK || part == DatePart.YEAR_WEEK ? 7 : 1;
        return call.bound(
                List.of(VARCHAR, type, type),
                BIGINT,
                withFields(
                        BIGINT,
                        type,
                        (lane, fields) -> lane.setLong(lane.subtract(
                                        boundaries(fields, lane.integer(2), part),
                                        boundaries(fields, lane.integer(1), part))
                                / days)));
    }

    /** How many times a part has begun since some fixed time. Weeks are counted in days. */
    private static long boundaries(TimeFields fields, long timestamp, DatePart part) {
        fields.moveTo(timestamp);
        if (part == DatePart.ISO_YEAR) {
            return fields.get(part);
        }
        if (part.months() >= 12) {
            return fields.get(DatePart.YEAR) / (part.months() / 12);
        }
        if (part.months() > 0) {
            return Math.floorDiv(fields.monthNumber(), part.months());
        }
        long unit = part == DatePart.EPOCH ? DatePart.SECOND.micros() : part.micros();
        return Math.floorDiv(timestamp, unit == 0 ? MICROS_PER_DAY : unit);
    }

    /** A strict body, whose function has a {@link TimeFields} for the run. */
    static ScalarFunction.Body withFields(DataType result, TimestampType type, BiConsumer<Lane, TimeFields> function) {
        return run -> {
            TimeFields fields = new TimeFields(type.calendar());
            return Lane.strict(result, lane -> function.accept(lane, fields)).apply(run);
        };
    }

    private static DataType[] endingIn(int at, DataType type) {
        return at == 0 ? new DataType[] {type} : new DataType[] {VARCHAR, type};
    }

    private static RavelException unfit(String problem, DatePart part) {
        return new RavelException(
                ErrorCode.INVALID_ARGUMENT,
                problem + " " + part.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ".");
    }
}

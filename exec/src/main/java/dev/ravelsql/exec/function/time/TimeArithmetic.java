package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.IntegerType.BIGINT;
import static dev.ravelsql.core.type.Primitive.DATE;
import static dev.ravelsql.core.type.Primitive.DOUBLE;
import static dev.ravelsql.core.type.Primitive.INTERVAL;
import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;

import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.function.Coercions;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Lane;
import dev.ravelsql.exec.function.Runs;
import java.util.List;

/** The arithmetic operators on dates, timestamps and intervals. */
public final class TimeArithmetic {
    private static final int DAYS_PER_MONTH = 30;

    private TimeArithmetic() {}

    public static boolean applies(Call call) {
        return call.arguments().stream().map(Argument::type).anyMatch(type -> type == INTERVAL || type.isTime());
    }

    public static ScalarFunction add(Call call) {
        if (call.count() == 1) {
            return call.returning(INTERVAL, Runs.firstArgument(), INTERVAL);
        }
        boolean timeIsSecond = call.expect(2).type(1).isTime() || isTimeText(call, 1);
        return move(call, timeIsSecond ? 1 : 0, 1);
    }

    public static ScalarFunction subtract(Call call) {
        if (call.count() == 1) {
            return call.byLane(
                    INTERVAL,
                    lane -> lane.setInterval(-lane.months(0), -lane.days(0), lane.subtract(0, lane.micros(0))),
                    INTERVAL);
        }
        if (!call.expect(2).type(1).isTime() && !isTimeText(call, 1)) {
            return move(call, 0, -1);
        }
        DataType type = Coercions.commonType(call.arguments());
        if (type == DATE) {
            return call.bound(
                    List.of(DATE, DATE),
                    BIGINT,
                    Lane.strict(BIGINT, lane -> lane.setLong(lane.integer(0) - lane.integer(1))));
        }
        if (!type.isTime()) {
            throw call.mismatch();
        }
        return call.bound(List.of(type, type), INTERVAL, Lane.strict(INTERVAL, lane -> {
            long micros = lane.subtract(lane.integer(0), lane.integer(1));
            lane.setInterval(0, micros / MICROS_PER_DAY, micros % MICROS_PER_DAY);
        }));
    }

    public static ScalarFunction multiply(Call call) {
        int interval = call.expect(2).type(0) == INTERVAL ? 0 : 1;
        int number = 1 - interval;
        if (call.type(number) instanceof IntegerType) {
            return call.byLane(
                    INTERVAL,
                    lane -> lane.setInterval(
                            lane.multiply(lane.months(interval), lane.integer(number)),
                            lane.multiply(lane.days(interval), lane.integer(number)),
                            lane.multiply(lane.micros(interval), lane.integer(number))),
                    placed(interval, INTERVAL, BIGINT));
        }
        return call.byLane(
                INTERVAL, lane -> scale(lane, interval, lane.real(number), 1), placed(interval, INTERVAL, DOUBLE));
    }

    public static ScalarFunction divide(Call call) {
        return call.byLane(
                INTERVAL,
                lane -> {
                    if (lane.real(1) == 0) {
                        lane.setNull();
                    } else {
                        scale(lane, 0, 1, lane.real(1));
                    }
                },
                INTERVAL,
                DOUBLE);
    }

    /** Moves a timestamp by an interval, or against it if {@code sign} is -1: months first, as their length varies. */
    static long shift(Lane lane, Calendar calendar, long timestamp, int interval, int sign) {
        long day = Math.floorDiv(timestamp, MICROS_PER_DAY);
        long months = sign * lane.months(interval);
        long days = sign * lane.days(interval) + (months == 0 ? 0 : calendar.plusMonths(day, months) - day);
        long moved = lane.add(timestamp, lane.multiply(days, MICROS_PER_DAY));
        return lane.add(moved, lane.multiply(sign, lane.micros(interval)));
    }

    /** Adds the other argument, times {@code sign}, to the one at {@code base}. */
    private static ScalarFunction move(Call call, int base, int sign) {
        int step = 1 - base;
        if (call.type(base) == DATE && (call.type(step) instanceof IntegerType || call.type(step) == Primitive.NULL)) {
            return call.byLane(
                    DATE,
                    lane -> {
                        long day = lane.add(lane.integer(base), lane.multiply(sign, lane.integer(step)));
                        lane.requireInRange(day > -Integer.MAX_VALUE && day < Integer.MAX_VALUE);
                        lane.setLong(day);
                    },
                    placed(base, DATE, BIGINT));
        }
        if (call.type(base).isTime() || isTimeText(call, base)) {
            TimestampType type = call.timestamp(base);
            return call.byLane(
                    type,
                    lane -> lane.setLong(shift(lane, type.calendar(), lane.integer(base), step, sign)),
                    placed(base, type, INTERVAL));
        }
        return call.byLane(
                INTERVAL,
                lane -> lane.setInterval(
                        lane.months(0) + sign * lane.months(1),
                        lane.days(0) + sign * lane.days(1),
                        lane.add(lane.micros(0), lane.multiply(sign, lane.micros(1)))),
                INTERVAL,
                INTERVAL);
    }

    /** A fraction of a month spills into days (to six places, as in PostgreSQL), and a fraction of a day into microseconds. */
    private static void scale(Lane lane, int interval, double factor, double divisor) {
        double months = (double) lane.months(interval) * factor / divisor;
        double days = (double) lane.days(interval) * factor / divisor;
        double spilledDays = Math.rint(months % 1 * DAYS_PER_MONTH * 1e6) / 1e6;
        long spilledMicros = lane.toLong(Math.rint((spilledDays % 1 + days % 1) * (double) MICROS_PER_DAY));
        long micros = lane.toLong(Math.rint((double) lane.micros(interval) * factor / divisor));
        lane.setInterval(
                lane.toLong(months),
                lane.add(lane.toLong(days), (long) spilledDays + spilledMicros / MICROS_PER_DAY),
                lane.add(micros, spilledMicros % MICROS_PER_DAY));
    }

    /** Whether an argument is a string literal that is no interval, and so is meant as a time. */
    private static boolean isTimeText(Call call, int index) {
        return call.isUntyped(index)
                && call.arguments().get(index).constant().orElse(Value.NULL) instanceof Value.Text(String text)
                && ValueText.tryParse(INTERVAL, text).isEmpty();
    }

    private static DataType[] placed(int index, DataType type, DataType other) {
        return index == 0 ? new DataType[] {type, other} : new DataType[] {other, type};
    }
}

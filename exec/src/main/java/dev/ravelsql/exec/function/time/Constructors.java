package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.IntegerType.BIGINT;
import static dev.ravelsql.core.type.Primitive.DATE;
import static dev.ravelsql.core.type.Primitive.DOUBLE;
import static dev.ravelsql.core.type.Primitive.INTERVAL;
import static dev.ravelsql.core.type.Primitive.VARCHAR;
import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.time.DatePart;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Lane;
import java.util.stream.Stream;

/** Times and intervals from numbers, and back. */
final class Constructors {
    /** Past the range of a DATE, and within what a {@link Calendar} can count. */
    private static final long LAST_YEAR = 10_000_000;

    private static final double MICROS_PER_SECOND = 1e6;

    private Constructors() {}

    /** The type whose calendar an optional last argument names. */
    static TimestampType calendarAt(Call call, int index) {
        if (call.count() <= index) {
            return TimestampType.TIMESTAMP;
        }
        return call.constantText(index, "calendar")
                .map(name -> new TimestampType(Calendar.fromCfName(name)
                        .orElseThrow(() -> new RavelException(
                                ErrorCode.INVALID_ARGUMENT,
                                ValueText.quote(name) + " is not a CF calendar."
                                        + Names.suggestion(
                                                name,
                                                Stream.of(Calendar.values())
                                                        .map(Calendar::cfName)
                                                        .toList())))))
                .orElse(TimestampType.TIMESTAMP);
    }

    static ScalarFunction makeDate(Call call) {
        return call.byLane(
                DATE,
                lane -> {
                    if (hasDate(lane, Calendar.PROLEPTIC_GREGORIAN)) {
                        long day = day(lane, Calendar.PROLEPTIC_GREGORIAN);
                        lane.requireInRange(Math.abs(day) < Integer.MAX_VALUE);
                        lane.setLong(day);
                    }
                },
                BIGINT,
                BIGINT,
                BIGINT);
    }

    static ScalarFunction makeTimestamp(Call call) {
        if (call.count() <= 2) {
            return fromCount(call, 1);
        }
        TimestampType type = calendarAt(call, 6);
        return call.byLane(
                type,
                lane -> makeTimestamp(lane, type.calendar()),
                call.optional(6, BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE, VARCHAR));
    }

    private static void makeTimestamp(Lane lane, Calendar calendar) {
        long hour = lane.integer(3);
        long minute = lane.integer(4);
        double second = lane.real(5);
        long time = hour * DatePart.HOUR.micros()
                + minute * DatePart.MINUTE.micros()
                + Math.round(second * MICROS_PER_SECOND);
        if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second < 0 || second >= 61 || time > MICROS_PER_DAY) {
            lane.fail(
                    ErrorCode.CONVERSION_ERROR, () -> "%d:%d:%s is not a time of day.".formatted(hour, minute, second));
        } else if (hasDate(lane, calendar)) {
            lane.setLong(lane.add(lane.multiply(day(lane, calendar), MICROS_PER_DAY), time));
        }
    }

    /** Fails the lane unless its first three arguments are a date. */
    private static boolean hasDate(Lane lane, Calendar calendar) {
        long year = lane.integer(0);
        long month = lane.integer(1);
        long day = lane.integer(2);
        if (year > -LAST_YEAR
                && year < LAST_YEAR
                && calendar.hasDate((int) year, Math.clamp(month, 0, 13), Math.clamp(day, 0, 32))) {
            return true;
        }
        lane.fail(
                ErrorCode.CONVERSION_ERROR,
                () -> "%d-%d-%d is not a day of the %s calendar.".formatted(year, month, day, calendar.cfName()));
        return false;
    }

    private static long day(Lane lane, Calendar calendar) {
        return calendar.dayNumber((int) lane.integer(0), (int) lane.integer(1), (int) lane.integer(2));
    }

    static ScalarFunction fromSeconds(Call call) {
        TimestampType type = call.count() == 1 ? TimestampType.WITH_TIME_ZONE : calendarAt(call, 1);
        return call.byLane(
                type,
                lane -> lane.setLong(lane.toLong(Math.rint(lane.real(0) * MICROS_PER_SECOND))),
                call.optional(1, DOUBLE, VARCHAR));
    }

    static ScalarFunction fromCount(Call call, long microsPerUnit) {
        TimestampType type = calendarAt(call, 1);
        return call.byLane(
                type,
                lane -> lane.setLong(lane.multiply(lane.integer(0), microsPerUnit)),
                call.optional(1, BIGINT, VARCHAR));
    }

    static ScalarFunction toCount(Call call, long microsPerUnit) {
        if (call.expect(1).type(0) == INTERVAL) {
            return call.byLane(
                    BIGINT,
                    lane -> lane.setLong(lane.add(
                            lane.multiply(lane.months(0) * 30 + lane.days(0), MICROS_PER_DAY / microsPerUnit),
                            lane.micros(0) / microsPerUnit)),
                    INTERVAL);
        }
        return call.byLane(
                BIGINT, lane -> lane.setLong(Math.floorDiv(lane.integer(0), microsPerUnit)), call.timestamp(0));
    }

    static ScalarFunction interval(Call call, DatePart unit) {
        if (unit.micros() > 0 && !(call.expect(1).type(0) instanceof IntegerType)) {
            return call.byLane(
                    INTERVAL,
                    lane -> lane.setInterval(0, 0, lane.toLong(Math.rint(lane.real(0) * (double) unit.micros()))),
                    DOUBLE);
        }
        return call.byLane(
                INTERVAL,
                lane -> lane.setInterval(
                        lane.multiply(lane.integer(0), unit.months()),
                        lane.multiply(lane.integer(0), unit.days()),
                        lane.multiply(lane.integer(0), unit.micros())),
                BIGINT);
    }
}

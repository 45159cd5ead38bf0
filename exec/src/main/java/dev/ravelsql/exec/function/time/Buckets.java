package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.Primitive.DATE;
import static dev.ravelsql.core.type.Primitive.INTERVAL;
import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.time.DatePart;
import dev.ravelsql.core.type.Coercions;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Lane;
import java.util.List;

/** {@code time_bucket}. By default, buckets of months start from January 2000, and others from the 3rd of that month. */
final class Buckets {
    private static final int ORIGIN_YEAR = 2000;

    private final Calendar calendar;
    private final boolean hasOrigin;
    private final boolean hasOffset;
    private final long microsPerValue;
    private final long defaultOrigin;

    private Buckets(Calendar calendar, boolean hasOrigin, boolean hasOffset, boolean ofDates) {
        this.calendar = calendar;
        this.hasOrigin = hasOrigin;
        this.hasOffset = hasOffset;
        this.microsPerValue = ofDates ? MICROS_PER_DAY : 1;
        this.defaultOrigin =
                (calendar.numbersRealDays() ? Calendar.PROLEPTIC_GREGORIAN : calendar).dayNumber(ORIGIN_YEAR, 1, 3)
                        * MICROS_PER_DAY;
    }

    static ScalarFunction bind(Call call) {
        TimestampType time = call.expect(2, 3).timestamp(1);
        boolean hasOffset = call.count() == 3 && call.type(2) == INTERVAL;
        boolean hasOrigin = call.count() == 3 && !hasOffset;
        DataType common = hasOrigin ? Coercions.commonType(call.arguments().subList(1, 3)) : call.type(1);
        DataType type = common.isTime() ? common : time;
        if (call.type(0) != INTERVAL && !call.isUntyped(0)) {
            throw call.mismatch();
        }
        TimestampType timestamp = type instanceof TimestampType own ? own : TimestampType.TIMESTAMP;
        Buckets buckets = new Buckets(timestamp.calendar(), hasOrigin, hasOffset, type == DATE);
        return call.bound(
                List.of(call.optional(2, INTERVAL, type, hasOffset ? INTERVAL : type)),
                type,
                Parts.withFields(type, timestamp, buckets::compute));
    }

    private void compute(Lane lane, TimeFields fields) {
        long months = lane.months(0);
        long micros = lane.add(lane.multiply(lane.days(0), MICROS_PER_DAY), lane.micros(0));
        if (months == 0 ? micros <= 0 : months < 0 || micros != 0) {
            lane.fail(
                    ErrorCode.INVALID_ARGUMENT,
                    () -> "The width of a time_bucket must be positive, and either all months or have none.");
            return;
        }
        long time = lane.multiply(lane.integer(1), microsPerValue);
        time = hasOffset ? TimeArithmetic.shift(lane, calendar, time, 2, -1) : time;
        long origin = hasOrigin ? lane.multiply(lane.integer(2), microsPerValue) : defaultOrigin;
        long start;
        if (months == 0) {
            start = lane.subtract(
                    time, Math.floorMod(Math.floorMod(time, micros) - Math.floorMod(origin, micros), micros));
        } else {
            fields.moveTo(origin);
            long originMonth = hasOrigin ? fields.monthNumber() : ORIGIN_YEAR * 12;
            fields.moveTo(time);
            long past = Math.floorMod(fields.monthNumber() - originMonth, months);
            start = lane.multiply(calendar.plusMonths(fields.firstDay(DatePart.MONTH), -past), MICROS_PER_DAY);
        }
        start = hasOffset ? TimeArithmetic.shift(lane, calendar, start, 2, 1) : start;
        lane.setLong(Math.floorDiv(start, microsPerValue));
    }
}

package dev.ravelsql.storage.zarr.cf;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.kernels.Packing;
import dev.ravelsql.kernels.StoredType;
import java.util.function.LongUnaryOperator;

/** Decoders of instants and durations. Integer counts never pass through a float, and nothing wraps around. */
final class TimeDecoders {
    private static final long NOT_A_TIME = Long.MIN_VALUE;
    /** Further than any timestamp, and nearer than any limit of a calendar's arithmetic. */
    private static final long MOST_MONTHS = 12 * 1_000_000;

    private TimeDecoders() {}

    static Decoder instants(String name, Packing packing, TimeScale scale) {
        boolean whole = packing.type().isInteger() && !packing.isScaled();
        return checked(name, whole ? wholeCounts(packing, scale::micros) : fractionalCounts(packing, scale));
    }

    /** Whole days and the rest, with one sign, as the difference of two timestamps has them. */
    static Decoder durations(String name, Packing packing, TimeScale scale) {
        return intervals(
                instants(name, packing, scale),
                (intervals, lane, micros) -> intervals.setInterval(
                        lane, 0, (int) (micros / TimestampType.MICROS_PER_DAY), micros % TimestampType.MICROS_PER_DAY));
    }

    /** Instants that are counts of {@code step} months since 1970. */
    static Decoder monthStarts(String name, Packing packing, long step) {
        return checked(name, wholeCounts(packing, count -> {
            int months = months(count, step);
            long day = Calendar.PROLEPTIC_GREGORIAN.dayNumber(
                    1970 + Math.floorDiv(months, 12), Math.floorMod(months, 12) + 1, 1);
            return Math.multiplyExact(day, TimestampType.MICROS_PER_DAY);
        }));
    }

    /** Durations that are counts of {@code step} months. */
    static Decoder months(String name, Packing packing, long step) {
        return intervals(
                checked(name, wholeCounts(packing, count -> months(count, step))),
                (intervals, lane, months) -> intervals.setInterval(lane, (int) months, 0, 0));
    }

    static RavelException outOfRange(String name) {
        return new RavelException(
                ErrorCode.OUT_OF_RANGE,
                "Cannot read " + name
                        + ": it holds a time too far off to count in microseconds. If that value marks missing cells, the array needs a _FillValue.");
    }

    private static int months(long count, long step) {
        long months = Math.multiplyExact(count, step);
        if (Math.absExact(months) > MOST_MONTHS) {
            throw new ArithmeticException();
        }
        return (int) months;
    }

    private static Decoder wholeCounts(Packing packing, LongUnaryOperator convert) {
        Decoder widen = Decoders.integers(packing);
        boolean unsigned = packing.type() == StoredType.UINT64;
        return (stored, lanes, scratch) -> {
            Vector counts = widen.decode(stored, lanes, scratch);
            Vector times = Vector.allocate(Layout.LONG, AxisSet.ROWS, lanes, scratch);
            boolean anyNull = false;
            for (int lane = 0; lane < lanes; lane++) {
                long count = counts.getLong(lane);
                if (isSentinel(packing, count) || (count == NOT_A_TIME && !unsigned)) {
                    times.setNull(lane);
                    anyNull = true;
                } else if (unsigned && count < 0) {
                    throw new ArithmeticException();
                } else {
                    times.setLong(lane, convert.applyAsLong(count));
                }
            }
            return anyNull ? times : times.withoutValidity();
        };
    }

    private static boolean isSentinel(Packing packing, long count) {
        for (int i = 0; i < packing.sentinelCount(); i++) {
            if (count == packing.integerSentinel(i)) {
                return true;
            }
        }
        return false;
    }

    private static Decoder fractionalCounts(Packing packing, TimeScale scale) {
        Decoder widen = Decoders.doubles(packing);
        return (stored, lanes, scratch) -> {
            Vector counts = widen.decode(stored, lanes, scratch);
            Vector times = Vector.allocate(Layout.LONG, AxisSet.ROWS, lanes, scratch);
            boolean anyNull = false;
            for (int lane = 0; lane < lanes; lane++) {
                double count = counts.getDouble(lane);
                if (Double.isNaN(count) || count == (double) NOT_A_TIME) {
                    times.setNull(lane);
                    anyNull = true;
                } else {
                    times.setLong(lane, scale.micros(count));
                }
            }
            return anyNull ? times : times.withoutValidity();
        };
    }

    private static Decoder intervals(Decoder longs, IntervalWriter writer) {
        return (stored, lanes, scratch) -> {
            Vector amounts = longs.decode(stored, lanes, scratch);
            Vector intervals = Vector.allocate(Layout.INTERVAL, AxisSet.ROWS, lanes, scratch);
            for (int lane = 0; lane < lanes; lane++) {
                if (amounts.isNull(lane)) {
                    intervals.setNull(lane);
                } else {
                    writer.write(intervals, lane, amounts.getLong(lane));
                }
            }
            return intervals;
        };
    }

    private static Decoder checked(String name, Decoder decoder) {
        return (stored, lanes, scratch) -> {
            try {
                return decoder.decode(stored, lanes, scratch);
            } catch (ArithmeticException e) {
                throw outOfRange(name);
            }
        };
    }

    private interface IntervalWriter {
        void write(Vector intervals, int lane, long amount);
    }
}

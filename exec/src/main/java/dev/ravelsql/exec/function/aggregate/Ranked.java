package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.Decimals;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.vector.Ordering;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Values of one type as signed words that sort as the values do. An interval's word is its length in microseconds. */
record Ranked(DataType type) {
    /** The place from 0 of the least of {@code count} values that at least a fraction of them do not exceed. */
    static long discreteRank(long count, double fraction) {
        double share = (double) count * fraction;
        // 0.07 times 100 comes out a hair over 7.
        return Math.clamp((long) Math.ceil(share - 2 * Math.ulp(share)), 1, count) - 1;
    }

    long word(Vector values, int lane) {
        return switch (values.layout()) {
            case FLOAT, DOUBLE -> flipNegative(Double.doubleToRawLongBits(values.getReal(lane)));
            case INTERVAL -> micros(values, lane);
            default -> flipUnsigned(values.getLong(lane));
        };
    }

    void write(long word, Vector result, int lane) {
        interpolate(word, word, 0, result, lane);
    }

    /** Writes the value a {@code part} of the way from one word to another. */
    void interpolate(long low, long high, double part, Vector result, int lane) {
        if (result.layout() == Layout.FLOAT || result.layout() == Layout.DOUBLE) {
            result.setReal(lane, low == high ? real(low) : real(low) * (1 - part) + real(high) * part);
            return;
        }
        long word = low == high ? low : between(low, high, part);
        if (type == Primitive.INTERVAL) {
            result.setInterval(
                    lane, 0, (int) (word / TimestampType.MICROS_PER_DAY), word % TimestampType.MICROS_PER_DAY);
        } else {
            result.setLong(lane, flipUnsigned(word));
        }
    }

    /** As in DuckDB, a decimal is cut short and a time is rounded. */
    private long between(long low, long high, double part) {
        BigDecimal start = BigDecimal.valueOf(low);
        return BigDecimal.valueOf(high)
                .subtract(start)
                .multiply(new BigDecimal(part, MathContext.DECIMAL64))
                .add(start)
                .setScale(0, type instanceof DecimalType ? RoundingMode.DOWN : RoundingMode.HALF_UP)
                .longValueExact();
    }

    private double real(long word) {
        return type.isFloatingPoint()
                ? Double.longBitsToDouble(flipNegative(word))
                : Decimals.toDouble(type, flipUnsigned(word));
    }

    private static long flipNegative(long bits) {
        return bits ^ (bits >> 63 >>> 1);
    }

    private long flipUnsigned(long bits) {
        return type == IntegerType.UBIGINT ? bits ^ Long.MIN_VALUE : bits;
    }

    private static long micros(Vector intervals, int lane) {
        long days = Ordering.intervalDays(intervals, lane);
        if (Math.abs(days) >= Long.MAX_VALUE / TimestampType.MICROS_PER_DAY) {
            throw new RavelException(ErrorCode.OUT_OF_RANGE, "A quantile takes intervals of up to 290,000 years.");
        }
        return days * TimestampType.MICROS_PER_DAY + Ordering.intervalMicros(intervals, lane);
    }
}

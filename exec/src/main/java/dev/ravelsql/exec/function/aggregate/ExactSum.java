package dev.ravelsql.exec.function.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SUM or AVG of integers, decimals or times. It adds in 128 bits, so only the final answer can overflow, in whatever
 * order rows come.
 */
record ExactSum(DataType argument, DataType result, boolean mean) implements Accumulator {
    private static final int LOW = 1;
    private static final int HIGH = 2;
    private static final long DECIMAL_LIMIT = 1_000_000_000_000_000_000L;

    @Override
    public int fields() {
        return 3;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        Vector values = arguments.getFirst();
        if (!values.isNull(lane)) {
            long value = values.getLong(lane);
            long high = isUnsigned() ? Math.unsignedMultiplyHigh(value, times) : Math.multiplyHigh(value, times);
            add(states, group, high, value * times, times);
        }
    }

    private static void add(States states, int group, long high, long low, long count) {
        long sum = CountedState.getLong(states, LOW, group) + low;
        long carry = Long.compareUnsigned(sum, low) < 0 ? 1 : 0;
        CountedState.setLong(states, LOW, group, sum);
        CountedState.setLong(states, HIGH, group, CountedState.getLong(states, HIGH, group) + high + carry);
        CountedState.addCount(states, group, count);
    }

    @Override
    public void addToOne(
            States states, int group, List<Vector> arguments, @Nullable MemorySegment mask, int from, int count) {
        Vector values = arguments.getFirst();
        if (isUnsigned() || !CountedState.allValid(values, from, count)) {
            Accumulator.super.addToOne(states, group, arguments, mask, from, count);
            return;
        }
        long highHalves = Kernels.AGGREGATE.sumHighHalves(values.data(), mask, from, count);
        add(states, group, highHalves >> 32, highHalves << 32, CountedState.countSet(mask, from, count));
        add(states, group, 0, Kernels.AGGREGATE.sumLowHalves(values.data(), mask, from, count), 0);
    }

    @Override
    public void addToAny(
            States states, MemorySegment groups, List<Vector> arguments, @Nullable MemorySegment mask, int count) {
        Vector values = arguments.getFirst();
        long signMask = isUnsigned() ? 0 : -1;
        for (int lane = 0; lane < count; lane++) {
            if (Masks.isSet(mask, lane) && !values.isNull(lane)) {
                long value = values.getLong(lane);
                add(states, groups.getAtIndex(JAVA_INT, lane), (value >> 63) & signMask, value, 1);
            }
        }
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        add(
                into,
                intoGroup,
                CountedState.getLong(from, HIGH, fromGroup),
                CountedState.getLong(from, LOW, fromGroup),
                CountedState.count(from, fromGroup));
    }

    @Override
    public void finish(States states, int group, Vector answers, int lane) {
        long count = CountedState.count(states, group);
        long high = CountedState.getLong(states, HIGH, group);
        long low = CountedState.getLong(states, LOW, group);
        if (count == 0) {
            answers.setNull(lane);
        } else if (!mean) {
            answers.setLong(lane, checked(high, low));
        } else if (result instanceof TimestampType) {
            answers.setLong(
                    lane,
                    exact(high, low)
                            .divide(BigDecimal.valueOf(count), 0, RoundingMode.HALF_UP)
                            .longValueExact());
        } else {
            double sum = high == low >> 63
                    ? (double) low
                    : exact(high, low).round(MathContext.DECIMAL128).doubleValue();
            answers.setDouble(
                    lane,
                    sum
                            / ((double) count
                                    * Math.pow(10, argument instanceof DecimalType decimal ? decimal.scale() : 0)));
        }
    }

    private long checked(long high, long low) {
        boolean fits = isUnsigned()
                ? high == 0
                : high == low >> 63
                        && (!(result instanceof DecimalType) || (low > -DECIMAL_LIMIT && low < DECIMAL_LIMIT));
        if (!fits) {
            throw new RavelException(
                    ErrorCode.OUT_OF_RANGE, "The sum overflows " + result + ". Cast its argument to DOUBLE.");
        }
        return low;
    }

    private static BigDecimal exact(long high, long low) {
        return new BigDecimal(BigInteger.valueOf(high).shiftLeft(64).add(new BigInteger(Long.toUnsignedString(low))));
    }

    private boolean isUnsigned() {
        return argument == IntegerType.UBIGINT;
    }
}

package dev.ravelsql.kernels.scalar;

import static dev.ravelsql.kernels.scalar.Lanes.getDouble;
import static dev.ravelsql.kernels.scalar.Lanes.getLong;
import static dev.ravelsql.kernels.scalar.Lanes.getReal;
import static dev.ravelsql.kernels.scalar.Lanes.isSet;
import static dev.ravelsql.kernels.scalar.Lanes.setDouble;
import static dev.ravelsql.kernels.scalar.Lanes.setLong;

import dev.ravelsql.kernels.Aggregate;
import dev.ravelsql.kernels.LaneType;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

public class ScalarAggregate implements Aggregate {
    @Override
    public int count(LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        boolean single = type.isSinglePrecision();
        int count = 0;
        for (int i = 0; i < n; i++) {
            count += Double.isNaN(read(single, values, mask, offset + i)) ? 0 : 1;
        }
        return count;
    }

    @Override
    public void sum(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment counts,
            long group) {
        boolean single = type.isSinglePrecision();
        double sum = 0;
        int count = 0;
        for (int i = 0; i < n; i++) {
            double value = read(single, values, mask, offset + i);
            if (!Double.isNaN(value)) {
                sum += value;
                count++;
            }
        }
        addToGroup(sum, count, sums, counts, group);
    }

    protected static void addToGroup(double sum, long count, MemorySegment sums, MemorySegment counts, long group) {
        setDouble(sums, group, getDouble(sums, group) + sum);
        setLong(counts, group, getLong(counts, group) + count);
    }

    @Override
    public double min(LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        return greatest(type.isSinglePrecision(), -1, values, mask, offset, n);
    }

    @Override
    public double max(LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        return greatest(type.isSinglePrecision(), 1, values, mask, offset, n);
    }

    /** The value that is greatest once multiplied by {@code sign}, which is 1 or -1; NaN if no lane counts. */
    protected double greatest(
            boolean single, int sign, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        double best = Double.NEGATIVE_INFINITY;
        boolean found = false;
        for (int i = 0; i < n; i++) {
            double value = read(single, values, mask, offset + i);
            if (!Double.isNaN(value)) {
                best = Math.max(best, sign * value);
                found = true;
            }
        }
        return found ? sign * best : Double.NaN;
    }

    @Override
    public double squaredDeviations(
            LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n, double mean) {
        boolean single = type.isSinglePrecision();
        double sum = 0;
        for (int i = 0; i < n; i++) {
            double value = read(single, values, mask, offset + i);
            if (!Double.isNaN(value)) {
                sum += (value - mean) * (value - mean);
            }
        }
        return sum;
    }

    @Override
    public long minLong(MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        return ~greatestLong(-1, values, mask, offset, n);
    }

    @Override
    public long maxLong(MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        return greatestLong(0, values, mask, offset, n);
    }

    /** The greatest {@code value ^ flip}. Flipping every bit reverses the order, and unlike negation can't overflow. */
    protected long greatestLong(long flip, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        long best = Long.MIN_VALUE;
        for (int i = 0; i < n; i++) {
            if (isSet(mask, offset + i)) {
                best = Math.max(best, getLong(values, offset + i) ^ flip);
            }
        }
        return best;
    }

    @Override
    public long sumHighHalves(MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        return sumBits(32, -1, values, mask, offset, n);
    }

    @Override
    public long sumLowHalves(MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        return sumBits(0, 0xFFFF_FFFFL, values, mask, offset, n);
    }

    /** The sum of {@code (value >> shift) & keep}. */
    protected long sumBits(
            int shift, long keep, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        long sum = 0;
        for (int i = 0; i < n; i++) {
            if (isSet(mask, offset + i)) {
                sum += (getLong(values, offset + i) >> shift) & keep;
            }
        }
        return sum;
    }

    @Override
    public void countEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment counts,
            long firstGroup) {
        boolean single = type.isSinglePrecision();
        for (int i = 0; i < n; i++) {
            if (!Double.isNaN(read(single, values, mask, offset + i))) {
                setLong(counts, firstGroup + i, getLong(counts, firstGroup + i) + 1);
            }
        }
    }

    @Override
    public void sumEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment counts,
            long firstGroup) {
        boolean single = type.isSinglePrecision();
        for (int i = 0; i < n; i++) {
            double value = read(single, values, mask, offset + i);
            if (!Double.isNaN(value)) {
                addToGroup(value, 1, sums, counts, firstGroup + i);
            }
        }
    }

    @Override
    public void minEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment minima,
            MemorySegment counts,
            long firstGroup) {
        greatestEach(type.isSinglePrecision(), -1, values, mask, offset, n, minima, counts, firstGroup);
    }

    @Override
    public void maxEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment maxima,
            MemorySegment counts,
            long firstGroup) {
        greatestEach(type.isSinglePrecision(), 1, values, mask, offset, n, maxima, counts, firstGroup);
    }

    /** Keeps for each group the value that is greatest once multiplied by {@code sign}. */
    protected void greatestEach(
            boolean single,
            int sign,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment best,
            MemorySegment counts,
            long firstGroup) {
        for (int i = 0; i < n; i++) {
            double value = read(single, values, mask, offset + i);
            if (!Double.isNaN(value)) {
                long group = firstGroup + i;
                long count = getLong(counts, group);
                setDouble(
                        best, group, count == 0 ? value : sign * Math.max(sign * value, sign * getDouble(best, group)));
                setLong(counts, group, count + 1);
            }
        }
    }

    /** A lane's value, or NaN if it doesn't count. */
    private static double read(boolean single, MemorySegment values, @Nullable MemorySegment mask, long lane) {
        return isSet(mask, lane) ? getReal(single, values, lane) : Double.NaN;
    }
}

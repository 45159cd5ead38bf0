package dev.ravelsql.kernels.scalar;

import static dev.ravelsql.kernels.scalar.Lanes.getDouble;
import static dev.ravelsql.kernels.scalar.Lanes.getReal;
import static dev.ravelsql.kernels.scalar.Lanes.isSet;
import static dev.ravelsql.kernels.scalar.Lanes.setDouble;

import dev.ravelsql.kernels.LaneType;
import dev.ravelsql.kernels.Moments;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

public class ScalarMoments implements Moments {
    @Override
    public void weigh(
            LaneType type,
            MemorySegment values,
            MemorySegment weights,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment totals,
            long group) {
        weigh(type.isSinglePrecision(), values, weights, mask, offset, n, sums, totals, group, 0);
    }

    @Override
    public void weighEach(
            LaneType type,
            MemorySegment values,
            MemorySegment weights,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment totals,
            long firstGroup) {
        weigh(type.isSinglePrecision(), values, weights, mask, offset, n, sums, totals, firstGroup, 1);
    }

    private static void weigh(
            boolean single,
            MemorySegment values,
            MemorySegment weights,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment totals,
            long firstGroup,
            long step) {
        for (int i = 0; i < n; i++) {
            double value = getReal(single, values, offset + i);
            double weight = getDouble(weights, offset + i);
            if (isSet(mask, offset + i) && !Double.isNaN(value) && !Double.isNaN(weight)) {
                add(sums, firstGroup + i * step, value * weight);
                add(totals, firstGroup + i * step, weight);
            }
        }
    }

    @Override
    public void spreadEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment counts,
            MemorySegment means,
            MemorySegment squares,
            long firstGroup) {
        boolean single = type.isSinglePrecision();
        for (int i = 0; i < n; i++) {
            double value = getReal(single, values, offset + i);
            if (isSet(mask, offset + i) && !Double.isNaN(value)) {
                long group = firstGroup + i;
                double gap = value - getDouble(means, group);
                add(counts, group, 1);
                double shift = gap / getDouble(counts, group);
                add(means, group, shift);
                add(squares, group, gap * (gap - shift));
            }
        }
    }

    protected static void add(MemorySegment slots, long group, double more) {
        setDouble(slots, group, getDouble(slots, group) + more);
    }
}

package dev.ravelsql.kernels;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Weighted sums and running variances. Runs, masks, NaNs and groups are as in {@link Aggregate}, but every slot of
 * state is a float64, counts included.
 */
public interface Moments {
    /**
     * Adds {@code value * weight} to one group's sum and the weight to its total, for each lane where neither is NaN.
     * Weights are float64.
     */
    void weigh(
            LaneType type,
            MemorySegment values,
            MemorySegment weights,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment totals,
            long group);

    void weighEach(
            LaneType type,
            MemorySegment values,
            MemorySegment weights,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment totals,
            long firstGroup);

    /** A step of Welford's method for each group: {@code squares} sums the squared distances from the mean. */
    void spreadEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment counts,
            MemorySegment means,
            MemorySegment squares,
            long firstGroup);
}

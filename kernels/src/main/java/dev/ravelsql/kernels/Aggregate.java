package dev.ravelsql.kernels;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Reductions over {@code n} lanes from {@code offset}, in the values and the mask alike. A lane counts if it is not NaN
 * and is set in the mask; a null mask sets all. Methods that take a type are for floats. Floats are summed in float64,
 * in no fixed order, and -0.0 is less than 0.0.
 *
 * <p>State has an 8-byte slot for each group: int64 in {@code counts}, float64 elsewhere. The methods named
 * {@code ...Each} put the run's lane {@code i} into group {@code firstGroup + i}, and add one to that group's count.
 */
public interface Aggregate {
    int count(LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n);

    /** Adds the run's sum and count to one group's. */
    void sum(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment counts,
            long group);

    /** NaN if no lane counts. */
    double min(LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n);

    /** NaN if no lane counts. */
    double max(LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n);

    /** The sum of {@code (value - mean)^2}. */
    double squaredDeviations(
            LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n, double mean);

    /** {@code Long.MAX_VALUE} if no lane counts. */
    long minLong(MemorySegment values, @Nullable MemorySegment mask, long offset, int n);

    /** {@code Long.MIN_VALUE} if no lane counts. */
    long maxLong(MemorySegment values, @Nullable MemorySegment mask, long offset, int n);

    /** The sum of {@code value >> 32}. The run's exact sum is 2^32 times this, plus {@link #sumLowHalves}. */
    long sumHighHalves(MemorySegment values, @Nullable MemorySegment mask, long offset, int n);

    /** The sum of each value's low 32 bits, read as unsigned. */
    long sumLowHalves(MemorySegment values, @Nullable MemorySegment mask, long offset, int n);

    void countEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment counts,
            long firstGroup);

    void sumEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment sums,
            MemorySegment counts,
            long firstGroup);

    /** A group whose count is zero is empty, whatever its minimum holds. */
    void minEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment minima,
            MemorySegment counts,
            long firstGroup);

    /** A group whose count is zero is empty, whatever its maximum holds. */
    void maxEach(
            LaneType type,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            int n,
            MemorySegment maxima,
            MemorySegment counts,
            long firstGroup);
}

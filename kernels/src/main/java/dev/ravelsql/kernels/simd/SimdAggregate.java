package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.simd.Species.BYTES;
import static dev.ravelsql.kernels.simd.Species.DOUBLES;
import static dev.ravelsql.kernels.simd.Species.FLOATS;
import static dev.ravelsql.kernels.simd.Species.INTS;
import static dev.ravelsql.kernels.simd.Species.LONGS;
import static dev.ravelsql.kernels.simd.Species.MASK_BITS;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static dev.ravelsql.kernels.simd.Species.QUARTER_BYTES;
import static dev.ravelsql.kernels.simd.Species.WIDTH;
import static dev.ravelsql.kernels.simd.Species.intBound;
import static dev.ravelsql.kernels.simd.Species.longBound;
import static dev.ravelsql.kernels.simd.Species.table;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.GE;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.ravelsql.kernels.LaneType;
import dev.ravelsql.kernels.scalar.ScalarAggregate;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import org.jspecify.annotations.Nullable;

public final class SimdAggregate extends ScalarAggregate {
    /** Lanes summed at a time in the hope that none is NaN: the most work that a NaN can waste. */
    private static final int STRIP = 1024;

    /** Under this many lanes, setting up a vector loop and then its tail costs more than it saves. */
    private static final int SHORT_RUN = 32;

    private static final byte[] PLACES = table(WIDTH, place -> place);

    @Override
    public int count(LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        boolean single = type.isSinglePrecision();
        int bound = bound(single, mask, n);
        int count = single ? countFloats(values, mask, offset, bound) : countDoubles(values, mask, offset, bound);
        return count + super.count(type, values, mask, offset + bound, n - bound);
    }

    private static int bound(boolean single, @Nullable MemorySegment mask, int n) {
        if (single) {
            return mask == null ? FLOATS.loopBound(n) : intBound(n);
        }
        return longBound(n, mask != null);
    }

    private static int countFloats(MemorySegment values, @Nullable MemorySegment mask, long offset, long bound) {
        IntVector count = IntVector.zero(INTS);
        for (long i = 0; i < bound; i += FLOATS.length()) {
            FloatVector value = FloatVector.fromMemorySegment(
                    FLOATS, NATIVE.cast(values), offset * Float.BYTES + i * Float.BYTES, ORDER);
            if (mask != null) {
                IntVector truths =
                        (IntVector) ByteVector.fromMemorySegment(QUARTER_BYTES, NATIVE.cast(mask), offset + i, ORDER)
                                .convertShape(B2I, INTS, 0);
                value = value.blend(Float.NaN, truths.compare(GE, 0).cast(FLOATS));
            }
            count = count.sub(value.eq(value).cast(INTS).toVector());
        }
        return count.reduceLanes(VectorOperators.ADD);
    }

    private static int countDoubles(MemorySegment values, @Nullable MemorySegment mask, long offset, long bound) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        LongVector count = LongVector.zero(LONGS);
        for (long i = 0; i < bound; i += DOUBLES.length()) {
            DoubleVector value = DoubleVector.fromMemorySegment(
                    DOUBLES, NATIVE.cast(values), offset * Double.BYTES + i * Double.BYTES, ORDER);
            if (mask != null) {
                value = value.blend(
                        Double.NaN,
                        maskBits.and(mask.get(JAVA_LONG_UNALIGNED, offset + i))
                                .eq(0)
                                .cast(DOUBLES));
            }
            count = count.sub(value.eq(value).cast(LONGS).toVector());
        }
        return (int) count.reduceLanes(VectorOperators.ADD);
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
        if (mask == null && n < SHORT_RUN) {
            super.sum(type, values, null, offset, n, sums, counts, group);
            return;
        }
        int done = 0;
        double sum = 0;
        while (mask == null && n - done >= SimdSums.STEP) {
            int lanes = Math.min(STRIP, n - done) & -SimdSums.STEP;
            double strip = SimdSums.all(single, values, offset + done, lanes);
            if (Double.isNaN(strip)) {
                break;
            }
            sum += strip;
            done += lanes;
        }
        long count = done;
        if (n - done >= SimdSums.STEP) {
            int bound = bound(single, mask, n - done);
            count += single
                    ? SimdSums.countedFloats(values, mask, offset + done, bound, sums, group)
                    : SimdSums.countedDoubles(values, mask, offset + done, bound, sums, group);
            done += bound;
        }
        addToGroup(sum, count, sums, counts, group);
        super.sum(type, values, mask, offset + done, n - done, sums, counts, group);
    }

    @Override
    protected double greatest(
            boolean single, int sign, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        int bound = bound(single, mask, n);
        double best = single
                ? greatestFloat(sign, values, mask, offset, bound)
                : greatestDouble(sign, values, mask, offset, bound);
        double tail = super.greatest(single, sign, values, mask, offset + bound, n - bound);
        if (!Double.isNaN(tail)) {
            return sign * Math.max(best, sign * tail);
        }
        // The loops start from -infinity, so that result alone doesn't show that any lane counted.
        boolean empty = best == Double.NEGATIVE_INFINITY
                && count(single ? LaneType.FLOAT : LaneType.DOUBLE, values, mask, offset, bound) == 0;
        return empty ? Double.NaN : sign * best;
    }

    private static float greatestFloat(
            float sign, MemorySegment values, @Nullable MemorySegment mask, long offset, long bound) {
        FloatVector least = FloatVector.broadcast(FLOATS, Float.NEGATIVE_INFINITY);
        FloatVector best = least;
        for (long i = 0; i < bound; i += FLOATS.length()) {
            FloatVector value = FloatVector.fromMemorySegment(
                    FLOATS, NATIVE.cast(values), offset * Float.BYTES + i * Float.BYTES, ORDER);
            if (mask != null) {
                IntVector truths =
                        (IntVector) ByteVector.fromMemorySegment(QUARTER_BYTES, NATIVE.cast(mask), offset + i, ORDER)
                                .convertShape(B2I, INTS, 0);
                value = value.blend(Float.NaN, truths.compare(GE, 0).cast(FLOATS));
            }
            best = best.max(least.blend(value.mul(sign), value.eq(value)));
        }
        return best.reduceLanes(VectorOperators.MAX);
    }

    private static double greatestDouble(
            double sign, MemorySegment values, @Nullable MemorySegment mask, long offset, long bound) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        DoubleVector least = DoubleVector.broadcast(DOUBLES, Double.NEGATIVE_INFINITY);
        DoubleVector best = least;
        for (long i = 0; i < bound; i += DOUBLES.length()) {
            DoubleVector value = DoubleVector.fromMemorySegment(
                    DOUBLES, NATIVE.cast(values), offset * Double.BYTES + i * Double.BYTES, ORDER);
            if (mask != null) {
                value = value.blend(
                        Double.NaN,
                        maskBits.and(mask.get(JAVA_LONG_UNALIGNED, offset + i))
                                .eq(0)
                                .cast(DOUBLES));
            }
            best = best.max(least.blend(value.mul(sign), value.eq(value)));
        }
        return best.reduceLanes(VectorOperators.MAX);
    }

    @Override
    public double squaredDeviations(
            LaneType type, MemorySegment values, @Nullable MemorySegment mask, long offset, int n, double mean) {
        int bound = longBound(n, mask != null);
        return SimdSums.squaredDeviations(type.isSinglePrecision(), values, mask, offset, bound, mean)
                + super.squaredDeviations(type, values, mask, offset + bound, n - bound, mean);
    }

    @Override
    protected long greatestLong(long flip, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        int bound = longBound(n, mask != null);
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        LongVector best = LongVector.broadcast(LONGS, Long.MIN_VALUE);
        for (long i = 0; i < bound; i += LONGS.length()) {
            LongVector value = LongVector.fromMemorySegment(
                            LONGS, NATIVE.cast(values), offset * Long.BYTES + i * Long.BYTES, ORDER)
                    .lanewise(XOR, flip);
            if (mask != null) {
                value = value.blend(
                        Long.MIN_VALUE,
                        maskBits.and(mask.get(JAVA_LONG_UNALIGNED, offset + i)).eq(0));
            }
            best = best.max(value);
        }
        // AVX2 can't reduce longs to their maximum, so fold the vector in halves.
        for (int distance = Long.BYTES; distance < WIDTH; distance *= 2) {
            ByteVector opposite = ByteVector.fromArray(BYTES, PLACES, 0).lanewise(XOR, (byte) distance);
            best = best.max(opposite.selectFrom(best.reinterpretAsBytes()).reinterpretAsLongs());
        }
        return Math.max(best.lane(0), super.greatestLong(flip, values, mask, offset + bound, n - bound));
    }

    @Override
    protected long sumBits(
            int shift, long keep, MemorySegment values, @Nullable MemorySegment mask, long offset, int n) {
        int bound = longBound(n, mask != null);
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        LongVector sum = LongVector.zero(LONGS);
        for (long i = 0; i < bound; i += LONGS.length()) {
            LongVector value = LongVector.fromMemorySegment(
                    LONGS, NATIVE.cast(values), offset * Long.BYTES + i * Long.BYTES, ORDER);
            if (mask != null) {
                value = value.blend(
                        0,
                        maskBits.and(mask.get(JAVA_LONG_UNALIGNED, offset + i)).eq(0));
            }
            sum = sum.add(value.lanewise(ASHR, shift).and(keep));
        }
        return sum.reduceLanes(VectorOperators.ADD)
                + super.sumBits(shift, keep, values, mask, offset + bound, n - bound);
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
        int bound = longBound(n, mask != null);
        SimdGroups.sum(type.isSinglePrecision(), values, mask, offset, bound, null, counts, firstGroup);
        super.countEach(type, values, mask, offset + bound, n - bound, counts, firstGroup + bound);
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
        int bound = longBound(n, mask != null);
        if (mask == null && type.isSinglePrecision()) {
            SimdGroups.sumFloats(
                    values.asSlice(offset * Float.BYTES),
                    bound,
                    sums.asSlice(firstGroup * Long.BYTES),
                    counts.asSlice(firstGroup * Long.BYTES));
        } else {
            SimdGroups.sum(type.isSinglePrecision(), values, mask, offset, bound, sums, counts, firstGroup);
        }
        super.sumEach(type, values, mask, offset + bound, n - bound, sums, counts, firstGroup + bound);
    }

    @Override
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
        int bound = longBound(n, mask != null);
        SimdGroups.extreme(single, sign > 0, values, mask, offset, bound, best, counts, firstGroup);
        super.greatestEach(single, sign, values, mask, offset + bound, n - bound, best, counts, firstGroup + bound);
    }
}

package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.simd.Species.DOUBLES;
import static dev.ravelsql.kernels.simd.Species.HALF_FLOATS;
import static dev.ravelsql.kernels.simd.Species.LONGS;
import static dev.ravelsql.kernels.simd.Species.MASK_BITS;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static dev.ravelsql.kernels.simd.Species.longBound;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static jdk.incubator.vector.VectorOperators.F2D;

import dev.ravelsql.kernels.LaneType;
import dev.ravelsql.kernels.scalar.ScalarMoments;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import org.jspecify.annotations.Nullable;

public final class SimdMoments extends ScalarMoments {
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
        int bound = longBound(n, mask != null);
        weigh(type.isSinglePrecision(), false, values, weights, mask, offset, bound, sums, totals, group);
        super.weigh(type, values, weights, mask, offset + bound, n - bound, sums, totals, group);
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
        int bound = longBound(n, mask != null);
        weigh(type.isSinglePrecision(), true, values, weights, mask, offset, bound, sums, totals, firstGroup);
        super.weighEach(type, values, weights, mask, offset + bound, n - bound, sums, totals, firstGroup + bound);
    }

    private static void weigh(
            boolean single,
            boolean each,
            MemorySegment values,
            MemorySegment weights,
            @Nullable MemorySegment mask,
            long offset,
            long bound,
            MemorySegment sums,
            MemorySegment totals,
            long group) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector sum = zero;
        DoubleVector total = zero;
        for (long i = 0; i < bound; i += DOUBLES.length()) {
            DoubleVector value = single
                    ? (DoubleVector) FloatVector.fromMemorySegment(
                                    HALF_FLOATS, NATIVE.cast(values), offset * Float.BYTES + i * Float.BYTES, ORDER)
                            .convertShape(F2D, DOUBLES, 0)
                    : DoubleVector.fromMemorySegment(
                            DOUBLES, NATIVE.cast(values), offset * Double.BYTES + i * Double.BYTES, ORDER);
            DoubleVector weight = DoubleVector.fromMemorySegment(
                    DOUBLES, NATIVE.cast(weights), offset * Double.BYTES + i * Double.BYTES, ORDER);
            if (mask != null) {
                weight = weight.blend(
                        Double.NaN,
                        maskBits.and(mask.get(JAVA_LONG_UNALIGNED, offset + i))
                                .eq(0)
                                .cast(DOUBLES));
            }
            VectorMask<Double> present = value.eq(value).and(weight.eq(weight));
            DoubleVector product = zero.blend(value.mul(weight), present);
            DoubleVector counted = zero.blend(weight, present);
            if (each) {
                long slot = group * Double.BYTES + i * Double.BYTES;
                DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(sums), slot, ORDER)
                        .add(product)
                        .intoMemorySegment(NATIVE.cast(sums), slot, ORDER);
                DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(totals), slot, ORDER)
                        .add(counted)
                        .intoMemorySegment(NATIVE.cast(totals), slot, ORDER);
            }
            sum = sum.add(product);
            total = total.add(counted);
        }
        if (!each) {
            add(sums, group, sum.reduceLanes(VectorOperators.ADD));
            add(totals, group, total.reduceLanes(VectorOperators.ADD));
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
        int bound = longBound(n, mask != null);
        spread(type.isSinglePrecision(), values, mask, offset, bound, counts, means, squares, firstGroup);
        super.spreadEach(type, values, mask, offset + bound, n - bound, counts, means, squares, firstGroup + bound);
    }

    private static void spread(
            boolean single,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            long bound,
            MemorySegment counts,
            MemorySegment means,
            MemorySegment squares,
            long firstGroup) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        for (long i = 0; i < bound; i += DOUBLES.length()) {
            DoubleVector value = single
                    ? (DoubleVector) FloatVector.fromMemorySegment(
                                    HALF_FLOATS, NATIVE.cast(values), offset * Float.BYTES + i * Float.BYTES, ORDER)
                            .convertShape(F2D, DOUBLES, 0)
                    : DoubleVector.fromMemorySegment(
                            DOUBLES, NATIVE.cast(values), offset * Double.BYTES + i * Double.BYTES, ORDER);
            if (mask != null) {
                value = value.blend(
                        Double.NaN,
                        maskBits.and(mask.get(JAVA_LONG_UNALIGNED, offset + i))
                                .eq(0)
                                .cast(DOUBLES));
            }
            VectorMask<Double> present = value.eq(value);
            long slot = firstGroup * Double.BYTES + i * Double.BYTES;
            DoubleVector count = DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(counts), slot, ORDER);
            DoubleVector mean = DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(means), slot, ORDER);
            DoubleVector next = count.add(1);
            DoubleVector gap = zero.blend(value.sub(mean), present);
            DoubleVector shift = gap.div(next);
            count.blend(next, present).intoMemorySegment(NATIVE.cast(counts), slot, ORDER);
            mean.add(shift).intoMemorySegment(NATIVE.cast(means), slot, ORDER);
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(squares), slot, ORDER)
                    .add(gap.mul(gap.sub(shift)))
                    .intoMemorySegment(NATIVE.cast(squares), slot, ORDER);
        }
    }
}

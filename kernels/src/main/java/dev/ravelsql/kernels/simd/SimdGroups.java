package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.simd.Species.DOUBLES;
import static dev.ravelsql.kernels.simd.Species.HALF_FLOATS;
import static dev.ravelsql.kernels.simd.Species.LONGS;
import static dev.ravelsql.kernels.simd.Species.MASK_BITS;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static jdk.incubator.vector.VectorOperators.F2D;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import org.jspecify.annotations.Nullable;

/** Aggregates in which each lane has its own group, so that state is read and written as vectors too. */
final class SimdGroups {
    private SimdGroups() {}

    /** Only counts, if {@code sums} is null. */
    static void sum(
            boolean single,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            long bound,
            @Nullable MemorySegment sums,
            MemorySegment counts,
            long firstGroup) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        DoubleVector nothing = DoubleVector.broadcast(DOUBLES, -0.0);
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
            long slot = firstGroup * Long.BYTES + i * Long.BYTES;
            LongVector.fromMemorySegment(LONGS, NATIVE.cast(counts), slot, ORDER)
                    .sub(present.cast(LONGS).toVector())
                    .intoMemorySegment(NATIVE.cast(counts), slot, ORDER);
            if (sums != null) {
                DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(sums), slot, ORDER)
                        .add(nothing.blend(value, present))
                        .intoMemorySegment(NATIVE.cast(sums), slot, ORDER);
            }
        }
    }

    /** The commonest case of {@link #sum}, in a loop small enough for C2 to unroll. */
    static void sumFloats(MemorySegment values, long bound, MemorySegment sums, MemorySegment counts) {
        DoubleVector nothing = DoubleVector.broadcast(DOUBLES, -0.0);
        for (long at = 0; at < bound * Float.BYTES; at += HALF_FLOATS.vectorByteSize()) {
            DoubleVector value =
                    (DoubleVector) FloatVector.fromMemorySegment(HALF_FLOATS, NATIVE.cast(values), at, ORDER)
                            .convertShape(F2D, DOUBLES, 0);
            VectorMask<Double> present = value.eq(value);
            LongVector.fromMemorySegment(LONGS, NATIVE.cast(counts), 2 * at, ORDER)
                    .sub(present.cast(LONGS).toVector())
                    .intoMemorySegment(NATIVE.cast(counts), 2 * at, ORDER);
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(sums), 2 * at, ORDER)
                    .add(nothing.blend(value, present))
                    .intoMemorySegment(NATIVE.cast(sums), 2 * at, ORDER);
        }
    }

    static void extreme(
            boolean single,
            boolean greatest,
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            long bound,
            MemorySegment best,
            MemorySegment counts,
            long firstGroup) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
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
            long slot = firstGroup * Long.BYTES + i * Long.BYTES;
            LongVector count = LongVector.fromMemorySegment(LONGS, NATIVE.cast(counts), slot, ORDER);
            DoubleVector old = DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(best), slot, ORDER);
            DoubleVector better = greatest ? old.max(value) : old.min(value);
            old.blend(better.blend(value, count.eq(0).cast(DOUBLES)), present)
                    .intoMemorySegment(NATIVE.cast(best), slot, ORDER);
            count.sub(present.cast(LONGS).toVector()).intoMemorySegment(NATIVE.cast(counts), slot, ORDER);
        }
    }
}

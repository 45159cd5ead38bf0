package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.simd.Species.BYTES;
import static dev.ravelsql.kernels.simd.Species.DOUBLES;
import static dev.ravelsql.kernels.simd.Species.FLOATS;
import static dev.ravelsql.kernels.simd.Species.HALF_FLOATS;
import static dev.ravelsql.kernels.simd.Species.INTS;
import static dev.ravelsql.kernels.simd.Species.LONGS;
import static dev.ravelsql.kernels.simd.Species.MASK_BITS;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static dev.ravelsql.kernels.simd.Species.QUARTER_BYTES;
import static dev.ravelsql.kernels.simd.Species.WIDTH;
import static dev.ravelsql.kernels.simd.Species.table;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.GE;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import org.jspecify.annotations.Nullable;

/** Sums of floats in float64. Each loop keeps several partial sums, as one would wait on its last addition. */
final class SimdSums {
    /** The lanes in a step of {@link #all}. */
    static final int STEP = 4 * DOUBLES.length();

    private static final byte[] EXCHANGE_HALVES = table(WIDTH, i -> i ^ (WIDTH / 2));

    private SimdSums() {}

    /** Skips nothing, so a single NaN makes the sum NaN. {@code bound} is a multiple of {@link #STEP}. */
    static double all(boolean single, MemorySegment values, long offset, long bound) {
        return single
                ? allFloats(values, offset * Float.BYTES, bound * Float.BYTES)
                : allDoubles(values, offset * Double.BYTES, bound * Double.BYTES);
    }

    private static double allFloats(MemorySegment values, long start, long bytes) {
        DoubleVector a = DoubleVector.zero(DOUBLES);
        DoubleVector b = a;
        DoubleVector c = a;
        DoubleVector d = a;
        for (long at = 0; at < bytes; at += 2L * WIDTH) {
            a = a.add(FloatVector.fromMemorySegment(HALF_FLOATS, NATIVE.cast(values), start + at, ORDER)
                    .convertShape(F2D, DOUBLES, 0));
            b = b.add(FloatVector.fromMemorySegment(HALF_FLOATS, NATIVE.cast(values), start + WIDTH / 2 + at, ORDER)
                    .convertShape(F2D, DOUBLES, 0));
            c = c.add(FloatVector.fromMemorySegment(HALF_FLOATS, NATIVE.cast(values), start + WIDTH + at, ORDER)
                    .convertShape(F2D, DOUBLES, 0));
            d = d.add(FloatVector.fromMemorySegment(HALF_FLOATS, NATIVE.cast(values), start + 3 * WIDTH / 2 + at, ORDER)
                    .convertShape(F2D, DOUBLES, 0));
        }
        return a.add(b).add(c.add(d)).reduceLanes(VectorOperators.ADD);
    }

    private static double allDoubles(MemorySegment values, long start, long bytes) {
        DoubleVector a = DoubleVector.zero(DOUBLES);
        DoubleVector b = a;
        DoubleVector c = a;
        DoubleVector d = a;
        for (long at = 0; at < bytes; at += 4L * WIDTH) {
            a = a.add(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(values), start + at, ORDER));
            b = b.add(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(values), start + WIDTH + at, ORDER));
            c = c.add(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(values), start + 2L * WIDTH + at, ORDER));
            d = d.add(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(values), start + 3L * WIDTH + at, ORDER));
        }
        return a.add(b).add(c.add(d)).reduceLanes(VectorOperators.ADD);
    }

    /** Adds the lanes that count to a group's sum, and returns how many do. They are chosen before they are widened. */
    static long countedFloats(
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            long bound,
            MemorySegment sums,
            long group) {
        ByteVector exchange = ByteVector.fromArray(BYTES, EXCHANGE_HALVES, 0);
        FloatVector zero = FloatVector.zero(FLOATS);
        DoubleVector low = DoubleVector.zero(DOUBLES);
        DoubleVector high = low;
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
            VectorMask<Float> counts = value.eq(value);
            count = count.sub(counts.cast(INTS).toVector());
            FloatVector kept = zero.blend(value, counts);
            low = low.add(kept.convertShape(F2D, DOUBLES, 0));
            high = high.add(exchange.selectFrom(kept.reinterpretAsBytes())
                    .reinterpretAsFloats()
                    .convertShape(F2D, DOUBLES, 0));
        }
        double sum = low.add(high).reduceLanes(VectorOperators.ADD);
        sums.setAtIndex(JAVA_DOUBLE_UNALIGNED, group, sums.getAtIndex(JAVA_DOUBLE_UNALIGNED, group) + sum);
        return count.reduceLanes(VectorOperators.ADD);
    }

    static long countedDoubles(
            MemorySegment values,
            @Nullable MemorySegment mask,
            long offset,
            long bound,
            MemorySegment sums,
            long group) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector total = zero;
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
            VectorMask<Double> counts = value.eq(value);
            count = count.sub(counts.cast(LONGS).toVector());
            total = total.add(zero.blend(value, counts));
        }
        double sum = total.reduceLanes(VectorOperators.ADD);
        sums.setAtIndex(JAVA_DOUBLE_UNALIGNED, group, sums.getAtIndex(JAVA_DOUBLE_UNALIGNED, group) + sum);
        return count.reduceLanes(VectorOperators.ADD);
    }

    static double squaredDeviations(
            boolean single, MemorySegment values, @Nullable MemorySegment mask, long offset, long bound, double mean) {
        LongVector maskBits = LongVector.fromArray(LONGS, MASK_BITS, 0);
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector total = zero;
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
            DoubleVector deviation = zero.blend(value.sub(mean), value.eq(value));
            total = total.add(deviation.mul(deviation));
        }
        return total.reduceLanes(VectorOperators.ADD);
    }
}

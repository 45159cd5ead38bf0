package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.simd.Species.DOUBLES;
import static dev.ravelsql.kernels.simd.Species.FLOATS;
import static dev.ravelsql.kernels.simd.Species.LONGS;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static dev.ravelsql.kernels.simd.Species.WIDTH;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.ravelsql.kernels.LaneType;
import dev.ravelsql.kernels.Operation;
import dev.ravelsql.kernels.scalar.ScalarArithmetic;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import org.jspecify.annotations.Nullable;

/** In the loop over longs, a null operand stands for the constant. */
public final class SimdArithmetic extends ScalarArithmetic {
    @Override
    public void apply(
            LaneType type, Operation operation, MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        int bound = single ? FLOATS.loopBound(n) : DOUBLES.loopBound(n);
        if (single) {
            FloatLoops.apply(operation, left, right, out, (long) bound * Float.BYTES);
        } else {
            DoubleLoops.apply(operation, left, right, out, (long) bound * Double.BYTES);
        }
        apply(single, operation, left, right, out, bound, n);
    }

    @Override
    public void apply(LaneType type, Operation operation, MemorySegment left, double right, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        int bound = single ? FLOATS.loopBound(n) : DOUBLES.loopBound(n);
        if (single) {
            FloatLoops.apply(operation, left, (float) right, out, (long) bound * Float.BYTES);
        } else {
            DoubleLoops.apply(operation, left, right, out, (long) bound * Double.BYTES);
        }
        apply(single, operation, left, right, out, bound, n);
    }

    @Override
    public void apply(LaneType type, Operation operation, double left, MemorySegment right, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        int bound = single ? FLOATS.loopBound(n) : DOUBLES.loopBound(n);
        if (single) {
            FloatLoops.apply(operation, (float) left, right, out, (long) bound * Float.BYTES);
        } else {
            DoubleLoops.apply(operation, left, right, out, (long) bound * Double.BYTES);
        }
        apply(single, operation, left, right, out, bound, n);
    }

    @Override
    public void abs(LaneType type, MemorySegment values, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        int bound = FLOATS.loopBound(n);
        long bytes = (long) bound * (single ? Float.BYTES : Double.BYTES);
        long allButSigns = single ? 0x7FFF_FFFF_7FFF_FFFFL : Long.MAX_VALUE;
        for (long at = 0; at < bytes; at += WIDTH) {
            LongVector.fromMemorySegment(LONGS, NATIVE.cast(values), at, ORDER)
                    .and(allButSigns)
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
        abs(single, values, out, bound, n);
    }

    @Override
    public void sqrt(LaneType type, MemorySegment values, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        int bound = FLOATS.loopBound(n);
        if (single) {
            for (long at = 0; at < (long) bound * Float.BYTES; at += WIDTH) {
                FloatVector.fromMemorySegment(FLOATS, NATIVE.cast(values), at, ORDER)
                        .sqrt()
                        .intoMemorySegment(NATIVE.cast(out), at, ORDER);
            }
        } else {
            for (long at = 0; at < (long) bound * Double.BYTES; at += WIDTH) {
                DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(values), at, ORDER)
                        .sqrt()
                        .intoMemorySegment(NATIVE.cast(out), at, ORDER);
            }
        }
        sqrt(single, values, out, bound, n);
    }

    @Override
    public boolean addLongs(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        boolean overflow = longs(false, left, right, 0, out, n);
        return addLongs(left, right, out, LONGS.loopBound(n), n) || overflow;
    }

    @Override
    public boolean addLongs(MemorySegment left, long right, MemorySegment out, int n) {
        boolean overflow = longs(false, left, null, right, out, n);
        return addLongs(left, right, out, LONGS.loopBound(n), n) || overflow;
    }

    @Override
    public boolean subtractLongs(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        boolean overflow = longs(true, left, right, 0, out, n);
        return subtractLongs(left, right, out, LONGS.loopBound(n), n) || overflow;
    }

    @Override
    public boolean subtractLongs(MemorySegment left, long right, MemorySegment out, int n) {
        boolean overflow = longs(true, left, null, right, out, n);
        return subtractLongs(left, right, out, LONGS.loopBound(n), n) || overflow;
    }

    @Override
    public boolean subtractLongs(long left, MemorySegment right, MemorySegment out, int n) {
        boolean overflow = longs(true, null, right, left, out, n);
        return subtractLongs(left, right, out, LONGS.loopBound(n), n) || overflow;
    }

    private static boolean longs(
            boolean subtract,
            @Nullable MemorySegment left,
            @Nullable MemorySegment right,
            long constant,
            MemorySegment out,
            int n) {
        long bytes = (long) LONGS.loopBound(n) * Long.BYTES;
        LongVector constants = LongVector.broadcast(LONGS, constant);
        LongVector overflow = LongVector.zero(LONGS);
        for (long at = 0; at < bytes; at += WIDTH) {
            LongVector a = left == null ? constants : LongVector.fromMemorySegment(LONGS, NATIVE.cast(left), at, ORDER);
            LongVector b =
                    right == null ? constants : LongVector.fromMemorySegment(LONGS, NATIVE.cast(right), at, ORDER);
            LongVector result = subtract ? a.sub(b) : a.add(b);
            overflow = overflow.or(a.lanewise(XOR, result).and(b.lanewise(XOR, subtract ? a : result)));
            result.intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
        return overflow.lt(0).anyTrue();
    }
}

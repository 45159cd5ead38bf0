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

/** In the private loops, a null operand stands for the constant. */
public final class SimdArithmetic extends ScalarArithmetic {
    @Override
    public void apply(
            LaneType type, Operation operation, MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        apply(single, operation, left, right, out, reals(single, operation, left, right, 0, out, n), n);
    }

    @Override
    public void apply(LaneType type, Operation operation, MemorySegment left, double right, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        apply(single, operation, left, right, out, reals(single, operation, left, null, right, out, n), n);
    }

    @Override
    public void apply(LaneType type, Operation operation, double left, MemorySegment right, MemorySegment out, int n) {
        boolean single = type.isSinglePrecision();
        apply(single, operation, left, right, out, reals(single, operation, null, right, left, out, n), n);
    }

    /** Returns the lanes done. */
    private static int reals(
            boolean single,
            Operation operation,
            @Nullable MemorySegment left,
            @Nullable MemorySegment right,
            double constant,
            MemorySegment out,
            int n) {
        int bound = single ? FLOATS.loopBound(n) : DOUBLES.loopBound(n);
        if (single) {
            floats(operation, left, right, (float) constant, out, (long) bound * Float.BYTES);
        } else {
            doubles(operation, left, right, constant, out, (long) bound * Double.BYTES);
        }
        return bound;
    }

    private static void floats(
            Operation operation,
            @Nullable MemorySegment left,
            @Nullable MemorySegment right,
            float constant,
            MemorySegment out,
            long bytes) {
        FloatVector constants = FloatVector.broadcast(FLOATS, constant);
        for (long at = 0; at < bytes; at += WIDTH) {
            FloatVector a =
                    left == null ? constants : FloatVector.fromMemorySegment(FLOATS, NATIVE.cast(left), at, ORDER);
            FloatVector b =
                    right == null ? constants : FloatVector.fromMemorySegment(FLOATS, NATIVE.cast(right), at, ORDER);
            FloatVector result = switch (operation) {
                case ADD -> a.add(b);
                case SUBTRACT -> a.sub(b);
                case MULTIPLY -> a.mul(b);
                case DIVIDE -> a.div(b);
            };
            result.intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void doubles(
            Operation operation,
            @Nullable MemorySegment left,
            @Nullable MemorySegment right,
            double constant,
            MemorySegment out,
            long bytes) {
        DoubleVector constants = DoubleVector.broadcast(DOUBLES, constant);
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector a =
                    left == null ? constants : DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER);
            DoubleVector b =
                    right == null ? constants : DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(right), at, ORDER);
            DoubleVector result = switch (operation) {
                case ADD -> a.add(b);
                case SUBTRACT -> a.sub(b);
                case MULTIPLY -> a.mul(b);
                case DIVIDE -> a.div(b);
            };
            result.intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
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

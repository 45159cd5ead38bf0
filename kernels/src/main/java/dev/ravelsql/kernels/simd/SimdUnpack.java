package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.StoredType.FLOAT16;
import static dev.ravelsql.kernels.StoredType.FLOAT32;
import static dev.ravelsql.kernels.StoredType.FLOAT64;
import static dev.ravelsql.kernels.StoredType.INT32;
import static dev.ravelsql.kernels.StoredType.INT64;
import static dev.ravelsql.kernels.StoredType.UINT16;
import static dev.ravelsql.kernels.StoredType.UINT32;
import static dev.ravelsql.kernels.StoredType.UINT64;
import static dev.ravelsql.kernels.StoredType.UINT8;
import static dev.ravelsql.kernels.simd.Species.DOUBLES;
import static dev.ravelsql.kernels.simd.Species.FLOATS;
import static dev.ravelsql.kernels.simd.Species.HALF_FLOATS;
import static dev.ravelsql.kernels.simd.Species.HALF_INTS;
import static dev.ravelsql.kernels.simd.Species.HALF_SHORTS;
import static dev.ravelsql.kernels.simd.Species.INTS;
import static dev.ravelsql.kernels.simd.Species.LONGS;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static dev.ravelsql.kernels.simd.Species.QUARTER_BYTES;
import static dev.ravelsql.kernels.simd.Species.WIDTH;
import static dev.ravelsql.kernels.simd.Species.intBound;
import static jdk.incubator.vector.VectorOperators.B2I;
import static jdk.incubator.vector.VectorOperators.D2F;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.I2D;
import static jdk.incubator.vector.VectorOperators.I2F;
import static jdk.incubator.vector.VectorOperators.I2L;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.S2I;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.ravelsql.kernels.Packing;
import dev.ravelsql.kernels.StoredType;
import dev.ravelsql.kernels.scalar.ScalarUnpack;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;

/**
 * Cells of 1 or 2 bytes reach 8-byte lanes in two steps, by way of 4-byte lanes in the second half of the output. The
 * second step never overwrites a lane that it has yet to read.
 *
 * <p>Sentinels are compared after conversion, so a packing for which that could differ is left to the scalar loop. So
 * are the rare ones: float16, which the Vector API lacks, and those with more than two sentinels.
 */
public final class SimdUnpack extends ScalarUnpack {

    @Override
    public boolean toLong(StoredType type, MemorySegment in, MemorySegment out, int n) {
        if (type == INT64) {
            MemorySegment.copy(in, 0, out, 0, (long) n * Long.BYTES);
            return true;
        }
        int bound = type.isInteger() && type != UINT64 ? intBound(n) : 0;
        if (isSmallInteger(type)) {
            long half = (long) bound * Integer.BYTES;
            widenSmall(type, false, in, out, half, bound);
            intsToLongs(out, half, -1, out, bound);
        } else {
            intsToLongs(in, 0, type == UINT32 ? 0xFFFF_FFFFL : -1, out, bound);
        }
        return toLong(type, in, out, bound, n);
    }

    @Override
    public void toFloat(Packing packing, MemorySegment in, MemorySegment out, int n) {
        StoredType type = packing.type();
        boolean plain = !packing.isScaled() && packing.sentinelCount() == 0;
        int bound = intBound(n);
        if (isSmallInteger(type) && comparesAfterConversion(packing, 0x1p24)) {
            widenSmall(type, true, in, out, 0, bound);
            floats(packing, FLOAT32, out, out, plain ? 0 : bound);
        } else if ((type == FLOAT32 || type == INT32) && comparesAfterConversion(packing, 0x1p24)) {
            floats(packing, type, in, out, bound);
        } else if (type == FLOAT64 && plain) {
            doublesToFloats(in, out, bound);
        } else {
            bound = 0;
        }
        toReal(true, packing, in, out, bound, n);
    }

    @Override
    public void toDouble(Packing packing, MemorySegment in, MemorySegment out, int n) {
        StoredType type = packing.type();
        boolean suits = type != FLOAT16 && type != UINT32 && type != UINT64 && comparesAfterConversion(packing, 0x1p53);
        int bound = suits ? intBound(n) : 0;
        if (isSmallInteger(type)) {
            long half = (long) bound * Float.BYTES;
            widenSmall(type, true, in, out, half, bound);
            doubles(packing, FLOAT32, out, half, out, bound);
        } else if (type == INT64) {
            longsToDoubles(in, out, bound);
            doubles(packing, FLOAT64, out, 0, out, packing.isScaled() || packing.sentinelCount() > 0 ? bound : 0);
        } else {
            doubles(packing, type, in, 0, out, bound);
        }
        toReal(false, packing, in, out, bound, n);
    }

    private static boolean isSmallInteger(StoredType type) {
        return type.isInteger() && type.width() < Integer.BYTES;
    }

    /** @param exactBelow the size from which two integers may convert to the same float */
    private static boolean comparesAfterConversion(Packing packing, double exactBelow) {
        boolean rounds = packing.type().isInteger()
                && (Math.abs(sentinel(packing, 0)) >= exactBelow || Math.abs(sentinel(packing, 1)) >= exactBelow);
        return packing.sentinelCount() <= 2 && !rounds;
    }

    /** NaN, which equals nothing, if there is no such sentinel. */
    private static double sentinel(Packing packing, int index) {
        return index < packing.sentinelCount() ? packing.realSentinel(index) : Double.NaN;
    }

    private static void widenSmall(
            StoredType type, boolean toFloats, MemorySegment in, MemorySegment out, long start, long bound) {
        boolean bytes = type.width() == 1;
        int keep = type == UINT8 || type == UINT16 ? (1 << (Byte.SIZE * type.width())) - 1 : -1;
        for (long i = 0; i < bound; i += INTS.length()) {
            IntVector cells = bytes
                    ? (IntVector) ByteVector.fromMemorySegment(QUARTER_BYTES, NATIVE.cast(in), i, ORDER)
                            .convertShape(B2I, INTS, 0)
                    : (IntVector) ShortVector.fromMemorySegment(HALF_SHORTS, NATIVE.cast(in), i * Short.BYTES, ORDER)
                            .convertShape(S2I, INTS, 0);
            if (toFloats) {
                ((FloatVector) cells.and(keep).convert(I2F, 0))
                        .intoMemorySegment(NATIVE.cast(out), start + i * Float.BYTES, ORDER);
            } else {
                cells.and(keep).intoMemorySegment(NATIVE.cast(out), start + i * Integer.BYTES, ORDER);
            }
        }
    }

    private static void intsToLongs(MemorySegment in, long start, long keep, MemorySegment out, long bound) {
        for (long i = 0; i < bound; i += LONGS.length()) {
            IntVector cells = IntVector.fromMemorySegment(HALF_INTS, NATIVE.cast(in), start + i * Integer.BYTES, ORDER);
            ((LongVector) cells.convertShape(I2L, LONGS, 0))
                    .and(keep)
                    .intoMemorySegment(NATIVE.cast(out), i * Long.BYTES, ORDER);
        }
    }

    private static void doublesToFloats(MemorySegment in, MemorySegment out, long bound) {
        for (long i = 0; i < bound; i += DOUBLES.length()) {
            DoubleVector cells = DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(in), i * Double.BYTES, ORDER);
            ((FloatVector) cells.convertShape(D2F, HALF_FLOATS, 0))
                    .intoMemorySegment(NATIVE.cast(out), i * Float.BYTES, ORDER);
        }
    }

    /**
     * AVX2 has no such cast. Each half of a long is instead planted in the significand of a large power of two, which is
     * then taken off exactly, so that only the last addition rounds.
     */
    private static void longsToDoubles(MemorySegment in, MemorySegment out, long bound) {
        long lowBase = Double.doubleToRawLongBits(0x1p52);
        long highBase = Double.doubleToRawLongBits(0x1p84 + 0x1p63);
        for (long at = 0; at < bound * Long.BYTES; at += WIDTH) {
            LongVector cells = LongVector.fromMemorySegment(LONGS, NATIVE.cast(in), at, ORDER);
            DoubleVector low = cells.and(0xFFFF_FFFFL).or(lowBase).reinterpretAsDoubles();
            DoubleVector high =
                    cells.lanewise(LSHR, Integer.SIZE).lanewise(XOR, highBase).reinterpretAsDoubles();
            high.sub(0x1p84 + 0x1p63 + 0x1p52).add(low).intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    /** @param type FLOAT32 or INT32 */
    private static void floats(Packing packing, StoredType type, MemorySegment in, MemorySegment out, long bound) {
        float first = (float) sentinel(packing, 0);
        float second = (float) sentinel(packing, 1);
        float scale = (float) packing.scale();
        float offset = (float) packing.offset();
        for (long at = 0; at < bound * Float.BYTES; at += WIDTH) {
            FloatVector cells = type == INT32
                    ? (FloatVector) IntVector.fromMemorySegment(INTS, NATIVE.cast(in), at, ORDER)
                            .convert(I2F, 0)
                    : FloatVector.fromMemorySegment(FLOATS, NATIVE.cast(in), at, ORDER);
            cells.mul(scale)
                    .add(offset)
                    .blend(Float.NaN, cells.eq(first).or(cells.eq(second)))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    /** @param type FLOAT32, INT32 or FLOAT64 */
    private static void doubles(
            Packing packing, StoredType type, MemorySegment in, long start, MemorySegment out, long bound) {
        double first = sentinel(packing, 0);
        double second = sentinel(packing, 1);
        double scale = packing.scale();
        double offset = packing.offset();
        boolean plain = !packing.isScaled() && packing.sentinelCount() == 0;
        for (long i = 0; i < bound; i += DOUBLES.length()) {
            DoubleVector cells;
            if (type == FLOAT32) {
                cells = (DoubleVector)
                        FloatVector.fromMemorySegment(HALF_FLOATS, NATIVE.cast(in), start + i * Float.BYTES, ORDER)
                                .convertShape(F2D, DOUBLES, 0);
            } else if (type == INT32) {
                cells = (DoubleVector)
                        IntVector.fromMemorySegment(HALF_INTS, NATIVE.cast(in), start + i * Integer.BYTES, ORDER)
                                .convertShape(I2D, DOUBLES, 0);
            } else {
                cells = DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(in), start + i * Double.BYTES, ORDER);
            }
            if (!plain) {
                cells = cells.mul(scale)
                        .add(offset)
                        .blend(Double.NaN, cells.eq(first).or(cells.eq(second)));
            }
            cells.intoMemorySegment(NATIVE.cast(out), i * Double.BYTES, ORDER);
        }
    }
}

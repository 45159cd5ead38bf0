package dev.ravelsql.kernels.scalar;

import static dev.ravelsql.kernels.scalar.Lanes.getByte;
import static dev.ravelsql.kernels.scalar.Lanes.getInt;
import static dev.ravelsql.kernels.scalar.Lanes.getLong;
import static dev.ravelsql.kernels.scalar.Lanes.getReal;
import static dev.ravelsql.kernels.scalar.Lanes.getShort;
import static dev.ravelsql.kernels.scalar.Lanes.round;
import static dev.ravelsql.kernels.scalar.Lanes.setLong;
import static dev.ravelsql.kernels.scalar.Lanes.setReal;

import dev.ravelsql.kernels.Packing;
import dev.ravelsql.kernels.StoredType;
import dev.ravelsql.kernels.Unpack;
import java.lang.foreign.MemorySegment;

public class ScalarUnpack implements Unpack {
    @Override
    public boolean toLong(StoredType type, MemorySegment in, MemorySegment out, int n) {
        return toLong(type, in, out, 0, n);
    }

    protected static boolean toLong(StoredType type, MemorySegment in, MemorySegment out, int from, int to) {
        long signs = 0;
        for (int i = from; i < to; i++) {
            long cell = integerCell(type, in, i);
            signs |= cell;
            setLong(out, i, cell);
        }
        return type != StoredType.UINT64 || signs >= 0;
    }

    @Override
    public void toFloat(Packing packing, MemorySegment in, MemorySegment out, int n) {
        toReal(true, packing, in, out, 0, n);
    }

    @Override
    public void toDouble(Packing packing, MemorySegment in, MemorySegment out, int n) {
        toReal(false, packing, in, out, 0, n);
    }

    protected static void toReal(
            boolean single, Packing packing, MemorySegment in, MemorySegment out, int from, int to) {
        double scale = round(single, packing.scale());
        double offset = round(single, packing.offset());
        boolean integer = packing.type().isInteger();
        for (int i = from; i < to; i++) {
            double value = integer ? fromInteger(single, packing, in, i) : round(single, fromReal(packing, in, i));
            setReal(single, out, i, round(single, value * scale) + offset);
        }
    }

    private static double fromInteger(boolean single, Packing packing, MemorySegment in, int lane) {
        long cell = integerCell(packing.type(), in, lane);
        for (int s = 0; s < packing.sentinelCount(); s++) {
            if (cell == packing.integerSentinel(s)) {
                return Double.NaN;
            }
        }
        if (packing.type() == StoredType.UINT64 && cell < 0) {
            // Halving keeps the lost bit in the lowest place, so that the one rounding goes the right way.
            return 2 * nearest(single, (cell >>> 1) | (cell & 1));
        }
        return nearest(single, cell);
    }

    private static double nearest(boolean single, long value) {
        return single ? (float) value : (double) value;
    }

    private static double fromReal(Packing packing, MemorySegment in, int lane) {
        double cell = packing.type() == StoredType.FLOAT16
                ? Float.float16ToFloat(getShort(in, lane))
                : getReal(packing.type() == StoredType.FLOAT32, in, lane);
        for (int s = 0; s < packing.sentinelCount(); s++) {
            if (cell == packing.realSentinel(s)) {
                return Double.NaN;
            }
        }
        return cell;
    }

    private static long integerCell(StoredType type, MemorySegment in, int lane) {
        return switch (type) {
            case INT8 -> getByte(in, lane);
            case UINT8 -> Byte.toUnsignedLong(getByte(in, lane));
            case INT16 -> getShort(in, lane);
            case UINT16 -> Short.toUnsignedLong(getShort(in, lane));
            case INT32 -> getInt(in, lane);
            case UINT32 -> Integer.toUnsignedLong(getInt(in, lane));
            case INT64, UINT64 -> getLong(in, lane);
            case FLOAT16, FLOAT32, FLOAT64 -> throw new IllegalArgumentException(type + " is not an integer type");
        };
    }
}

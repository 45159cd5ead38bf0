package dev.ravelsql.kernels.scalar;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reads and writes single lanes, at any alignment. */
final class Lanes {
    static final byte FALSE = 0;
    static final byte UNKNOWN = 1;
    static final byte TRUE = -1;

    private Lanes() {}

    static byte getByte(MemorySegment data, long lane) {
        return data.get(JAVA_BYTE, lane);
    }

    static void setByte(MemorySegment data, long lane, int value) {
        data.set(JAVA_BYTE, lane, (byte) value);
    }

    static short getShort(MemorySegment data, long lane) {
        return data.getAtIndex(JAVA_SHORT_UNALIGNED, lane);
    }

    static int getInt(MemorySegment data, long lane) {
        return data.getAtIndex(JAVA_INT_UNALIGNED, lane);
    }

    static void setInt(MemorySegment data, long lane, int value) {
        data.setAtIndex(JAVA_INT_UNALIGNED, lane, value);
    }

    static long getLong(MemorySegment data, long lane) {
        return data.getAtIndex(JAVA_LONG_UNALIGNED, lane);
    }

    static void setLong(MemorySegment data, long lane, long value) {
        data.setAtIndex(JAVA_LONG_UNALIGNED, lane, value);
    }

    static float getFloat(MemorySegment data, long lane) {
        return data.getAtIndex(JAVA_FLOAT_UNALIGNED, lane);
    }

    static void setFloat(MemorySegment data, long lane, float value) {
        data.setAtIndex(JAVA_FLOAT_UNALIGNED, lane, value);
    }

    static double getDouble(MemorySegment data, long lane) {
        return data.getAtIndex(JAVA_DOUBLE_UNALIGNED, lane);
    }

    static void setDouble(MemorySegment data, long lane, double value) {
        data.setAtIndex(JAVA_DOUBLE_UNALIGNED, lane, value);
    }

    static double getReal(boolean single, MemorySegment data, long lane) {
        return single ? getFloat(data, lane) : getDouble(data, lane);
    }

    static void setReal(boolean single, MemorySegment data, long lane, double value) {
        if (single) {
            setFloat(data, lane, (float) value);
        } else {
            setDouble(data, lane, value);
        }
    }

    static double round(boolean single, double value) {
        return single ? (float) value : value;
    }

    static boolean isSet(@Nullable MemorySegment mask, long lane) {
        return mask == null || getByte(mask, lane) < 0;
    }
}

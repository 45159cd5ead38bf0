package dev.ravelsql.kernels;

import java.util.Arrays;

/**
 * How stored cells become floats: a cell equal to a sentinel is NaN, and any other is {@code cell * scale + offset}.
 * Immutable: build one per array.
 */
public final class Packing {
    /** Adding -0.0 changes no float, whereas adding 0.0 loses the sign of -0.0. */
    public static final double NO_OFFSET = -0.0;

    private final StoredType type;
    private final double scale;
    private final double offset;
    private final long[] sentinels;

    private Packing(StoredType type, double scale, double offset, long[] sentinels) {
        this.type = type;
        this.scale = scale;
        this.offset = offset;
        this.sentinels = sentinels;
    }

    /** A plain conversion. */
    public static Packing of(StoredType type) {
        return new Packing(type, 1, NO_OFFSET, new long[0]);
    }

    public Packing scaled(double newScale, double newOffset) {
        return new Packing(type, newScale, newOffset, sentinels);
    }

    /** Adds a sentinel, which for UINT64 is read as unsigned. One outside the stored type's range matches no cell. */
    public Packing withSentinel(long value) {
        return type.isInteger() ? with(value) : withSentinel((double) value);
    }

    /** Adds a sentinel, rounded to the stored type if that is a float. A fraction matches no integer cell. */
    public Packing withSentinel(double value) {
        if (Double.isNaN(value)) {
            return this;
        }
        if (!type.isInteger()) {
            double rounded = type == StoredType.FLOAT64 ? value : (float) value;
            return with(Double.doubleToLongBits(
                    type == StoredType.FLOAT16 ? Float.float16ToFloat(Float.floatToFloat16((float) value)) : rounded));
        }
        double lowest = type == StoredType.UINT64 ? 0 : -0x1p63;
        if (value != Math.rint(value) || value < lowest || value >= lowest + 0x1p64) {
            return this;
        }
        return with((long) (value < 0x1p63 ? value : value - 0x1p64));
    }

    private Packing with(long sentinel) {
        long[] more = Arrays.copyOf(sentinels, sentinels.length + 1);
        more[sentinels.length] = sentinel;
        return new Packing(type, scale, offset, more);
    }

    public StoredType type() {
        return type;
    }

    public double scale() {
        return scale;
    }

    public double offset() {
        return offset;
    }

    public boolean isScaled() {
        return scale != 1 || Double.compare(offset, NO_OFFSET) != 0;
    }

    public int sentinelCount() {
        return sentinels.length;
    }

    /** A sentinel of an integer type. */
    public long integerSentinel(int index) {
        return sentinels[index];
    }

    /** A sentinel as a double, which is exact unless it is an integer beyond 2^53. */
    public double realSentinel(int index) {
        return type.isInteger() ? (double) sentinels[index] : Double.longBitsToDouble(sentinels[index]);
    }
}

package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.kernels.Shuffle;

/** A range of floats of one width, widened to their top 16 bits, as {@link Shuffle#anyBetween} takes it. */
public record FloatBounds(int width, int lowest, int highest) {
    /** Both bounds are inclusive, and a zero stands for both zeros. */
    public static FloatBounds of(double low, double high, int width) {
        boolean single = width == Float.BYTES;
        double from = single ? (float) low : low;
        double to = single ? (float) high : high;
        return new FloatBounds(width, order(from == 0 ? -0.0 : from, single), order(to == 0 ? 0.0 : to, single));
    }

    private static int order(double value, boolean single) {
        long bits = single ? Float.floatToRawIntBits((float) value) >> 16 : Double.doubleToRawLongBits(value) >> 48;
        return Shuffle.orderOfTopBits((short) bits);
    }
}

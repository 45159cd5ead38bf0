package dev.ravelsql.core.batch;

/** Some of a grid's axes, by number. */
public record AxisSet(long bits) {
    public static final int MAX_RANK = 32;
    public static final AxisSet NONE = new AxisSet(0);
    /** The one axis of ordinary rows. */
    public static final AxisSet ROWS = of(0);

    public static AxisSet of(int... axes) {
        long bits = 0;
        for (int axis : axes) {
            bits |= 1L << axis;
        }
        return new AxisSet(bits);
    }

    /** Axes 0 to {@code rank - 1}. */
    public static AxisSet all(int rank) {
        return new AxisSet((1L << rank) - 1);
    }

    public boolean isEmpty() {
        return bits == 0;
    }

    public int size() {
        return Long.bitCount(bits);
    }

    public boolean contains(int axis) {
        return (bits >>> axis & 1) != 0;
    }

    public boolean containsAll(AxisSet other) {
        return (other.bits & ~bits) == 0;
    }

    public boolean overlaps(AxisSet other) {
        return (bits & other.bits) != 0;
    }

    public AxisSet union(AxisSet other) {
        return containsAll(other) ? this : new AxisSet(bits | other.bits);
    }

    public AxisSet intersect(AxisSet other) {
        return other.containsAll(this) ? this : new AxisSet(bits & other.bits);
    }

    public AxisSet minus(AxisSet other) {
        return new AxisSet(bits & ~other.bits);
    }

    /** The lowest axis, or 64 if there is none. */
    public int first() {
        return Long.numberOfTrailingZeros(bits);
    }

    /** The highest axis, or -1 if there is none. */
    public int last() {
        return 63 - Long.numberOfLeadingZeros(bits);
    }

    public int[] toArray() {
        int[] axes = new int[size()];
        long left = bits;
        for (int i = 0; i < axes.length; i++, left &= left - 1) {
            axes[i] = Long.numberOfTrailingZeros(left);
        }
        return axes;
    }
}

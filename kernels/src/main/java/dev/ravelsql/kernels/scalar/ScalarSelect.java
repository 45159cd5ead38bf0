package dev.ravelsql.kernels.scalar;

import static dev.ravelsql.kernels.scalar.Lanes.UNKNOWN;
import static dev.ravelsql.kernels.scalar.Lanes.getByte;
import static dev.ravelsql.kernels.scalar.Lanes.getInt;
import static dev.ravelsql.kernels.scalar.Lanes.getLong;
import static dev.ravelsql.kernels.scalar.Lanes.isSet;
import static dev.ravelsql.kernels.scalar.Lanes.setByte;
import static dev.ravelsql.kernels.scalar.Lanes.setInt;
import static dev.ravelsql.kernels.scalar.Lanes.setLong;

import dev.ravelsql.kernels.Select;
import java.lang.foreign.MemorySegment;

public class ScalarSelect implements Select {
    @Override
    public void and(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        and(left, right, out, 0, n);
    }

    protected static void and(MemorySegment left, MemorySegment right, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            setByte(out, i, getByte(left, i) & getByte(right, i));
        }
    }

    @Override
    public void or(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        or(left, right, out, 0, n);
    }

    protected static void or(MemorySegment left, MemorySegment right, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            setByte(out, i, getByte(left, i) | getByte(right, i));
        }
    }

    @Override
    public void not(MemorySegment truths, MemorySegment out, int n) {
        not(truths, out, 0, n);
    }

    protected static void not(MemorySegment truths, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            byte truth = getByte(truths, i);
            setByte(out, i, truth == UNKNOWN ? UNKNOWN : ~truth);
        }
    }

    @Override
    public void andNotSet(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        andNotSet(left, right, out, 0, n);
    }

    protected static void andNotSet(MemorySegment left, MemorySegment right, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            setByte(out, i, (getByte(left, i) & ~getByte(right, i)) >> 7);
        }
    }

    @Override
    public void normalize(MemorySegment mask, MemorySegment out, int n) {
        normalize(mask, out, 0, n);
    }

    protected static void normalize(MemorySegment mask, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            setByte(out, i, getByte(mask, i) >> 7);
        }
    }

    @Override
    public void unknownWhereInvalid(MemorySegment truths, MemorySegment validity, MemorySegment out, int n) {
        unknownWhereInvalid(truths, validity, out, 0, n);
    }

    protected static void unknownWhereInvalid(
            MemorySegment truths, MemorySegment validity, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            setByte(out, i, isSet(validity, i) ? getByte(truths, i) : UNKNOWN);
        }
    }

    @Override
    public int countSet(MemorySegment mask, long offset, int n) {
        int count = 0;
        for (int i = 0; i < n; i++) {
            count -= getByte(mask, offset + i) >> 7;
        }
        return count;
    }

    @Override
    public int firstSet(MemorySegment mask, long offset, int n) {
        for (int i = 0; i < n; i++) {
            if (isSet(mask, offset + i)) {
                return i;
            }
        }
        return -1;
    }

    @Override
    public int toIndexes(MemorySegment mask, MemorySegment indexes, int n) {
        return appendIndexes(mask, indexes, 0, 0, n);
    }

    protected static int appendIndexes(MemorySegment mask, MemorySegment indexes, int written, int from, int to) {
        int count = written;
        for (int i = from; i < to; i++) {
            if (isSet(mask, i)) {
                setInt(indexes, count++, i);
            }
        }
        return count;
    }

    @Override
    public void blend(
            int width, MemorySegment mask, MemorySegment whenSet, MemorySegment otherwise, MemorySegment out, int n) {
        blend(width, mask, whenSet, otherwise, out, 0, n);
    }

    protected static void blend(
            int width,
            MemorySegment mask,
            MemorySegment whenSet,
            MemorySegment otherwise,
            MemorySegment out,
            int from,
            int to) {
        for (int i = from; i < to; i++) {
            copyLane(width, isSet(mask, i) ? whenSet : otherwise, i, out, i);
        }
    }

    @Override
    public void fill(int width, MemorySegment out, long offset, int n, long bits) {
        switch (width) {
            case 4 -> {
                for (int i = 0; i < n; i++) {
                    setInt(out, offset + i, (int) bits);
                }
            }
            case 8 -> {
                for (int i = 0; i < n; i++) {
                    setLong(out, offset + i, bits);
                }
            }
            default -> throw unsupported(width);
        }
    }

    @Override
    public void gather(int width, MemorySegment values, MemorySegment indexes, MemorySegment out, int n) {
        for (int i = 0; i < n; i++) {
            copyLane(width, values, getInt(indexes, i), out, i);
        }
    }

    private static void copyLane(int width, MemorySegment in, long from, MemorySegment out, long to) {
        switch (width) {
            case 1 -> setByte(out, to, getByte(in, from));
            case 4 -> setInt(out, to, getInt(in, from));
            case 8 -> setLong(out, to, getLong(in, from));
            case 16 -> {
                setLong(out, 2 * to, getLong(in, 2 * from));
                setLong(out, 2 * to + 1, getLong(in, 2 * from + 1));
            }
            default -> throw unsupported(width);
        }
    }

    private static IllegalArgumentException unsupported(int width) {
        return new IllegalArgumentException("no kernel for lanes of " + width + " bytes");
    }
}

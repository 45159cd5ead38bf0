package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.Masks;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spares a table its hashing while all keys are small whole numbers, booleans or single letters, as in a histogram:
 * together they index an array of the numbers that the table gave them. It steps aside for good when they are not.
 */
final class SmallKeys {
    private static final int MOST_CODES = 1 << 16;
    private static final int MOST_WIDENINGS = 32;
    private static final int ROWS_BEFORE_TRYING = 1024;

    /** What a value that is no small whole number reads as. No window holds it. */
    private static final long NOT_SMALL = Long.MIN_VALUE;

    private final KeyTable table;

    /** Each key's window of values. Its code is 0 for NULL, and otherwise its place in the window from 1. */
    private final long[] lowest;

    private final long[] widths;
    private int[] codes = {};

    /** By code, one more than the key's number, or 0 if that is not known. */
    private int[] known = new int[1];

    private int widenings;
    private long rows;

    SmallKeys(KeyTable table, int keys) {
        this.table = table;
        this.lowest = new long[keys];
        this.widths = new long[keys];
    }

    /** As {@link KeyTable#add}. */
    MemorySegment number(List<Vector> keys, @Nullable MemorySegment mask, int count, Scratch scratch) {
        rows += count;
        if (rows < ROWS_BEFORE_TRYING || !encode(keys, mask, count)) {
            return table.add(keys, mask, count, scratch);
        }
        MemorySegment numbers = scratch.allocate((long) count * Integer.BYTES);
        if (!lookUp(codes, known, mask, numbers, count)) {
            learn(keys, mask, numbers, count, scratch);
        }
        return numbers;
    }

    /** Whether all were known. */
    private static boolean lookUp(
            int[] codes, int[] known, @Nullable MemorySegment mask, MemorySegment numbers, int count) {
        int signs = 0;
        for (int lane = 0; lane < count; lane++) {
            int set = mask == null ? -1 : mask.get(JAVA_BYTE, lane) >> 7;
            int number = known[codes[lane]] - 1;
            signs |= number & set;
            numbers.setAtIndex(JAVA_INT_UNALIGNED, lane, number | ~set);
        }
        return signs >= 0;
    }

    private void learn(
            List<Vector> keys, @Nullable MemorySegment mask, MemorySegment numbers, int count, Scratch scratch) {
        MemorySegment unknown = scratch.allocate(count);
        for (int lane = 0; lane < count; lane++) {
            unknown.set(JAVA_BYTE, lane, Truth.of(Masks.isSet(mask, lane) && known[codes[lane]] == 0));
        }
        MemorySegment added = table.add(keys, unknown, count, scratch);
        for (int lane = 0; lane < count; lane++) {
            if (Masks.isSet(unknown, lane)) {
                numbers.setAtIndex(JAVA_INT, lane, added.getAtIndex(JAVA_INT, lane));
                known[codes[lane]] = added.getAtIndex(JAVA_INT, lane) + 1;
            }
        }
    }

    private boolean encode(List<Vector> keys, @Nullable MemorySegment mask, int count) {
        while (widenings <= MOST_WIDENINGS) {
            codes = codes.length < count ? new int[count] : codes;
            Arrays.fill(codes, 0, count, 0);
            int key = 0;
            while (key < keys.size() && encode(keys.get(key), mask, count, lowest[key], (int) widths[key], codes)) {
                key++;
            }
            if (key == keys.size()) {
                return true;
            }
            widenings = widen(key, keys.get(key), mask, count) ? widenings + 1 : Integer.MAX_VALUE;
        }
        return false;
    }

    /** Adds a key's digit to each code, unless a row lies outside the window. */
    private static boolean encode(
            Vector key, @Nullable MemorySegment mask, int count, long lowest, int width, int[] codes) {
        boolean plain = !key.isConstant() && key.validity() == null;
        for (int lane = 0; lane < count; lane++) {
            if (plain) {
                lane = switch (key.layout()) {
                    case FLOAT -> encodeFloats(key.data(), lane, count, lowest, width, codes);
                    case LONG -> encodeLongs(key.data(), lane, count, lowest, width, codes);
                    case DOUBLE -> encodeDoubles(key.data(), lane, count, lowest, width, codes);
                    case TEXT -> encodeLetters(key.data(), mask, lane, count, lowest, width, codes);
                    case BOOL, INTERVAL -> lane;
                };
            }
            if (lane < count && !encodeLane(key, mask, lane, lowest, width, codes)) {
                return false;
            }
        }
        return true;
    }

    /** Gives the first lane that is not in the window. */
    private static int encodeFloats(MemorySegment values, int from, int count, long lowest, int width, int[] codes) {
        for (int lane = from; lane < count; lane++) {
            float value = values.getAtIndex(JAVA_FLOAT, lane);
            if ((int) value != (double) value || !addDigit(codes, lane, (int) value - lowest, width)) {
                return lane;
            }
        }
        return count;
    }

    private static int encodeDoubles(MemorySegment values, int from, int count, long lowest, int width, int[] codes) {
        for (int lane = from; lane < count; lane++) {
            double value = values.getAtIndex(JAVA_DOUBLE, lane);
            if ((int) value != value || !addDigit(codes, lane, (int) value - lowest, width)) {
                return lane;
            }
        }
        return count;
    }

    private static int encodeLetters(
            MemorySegment views,
            @Nullable MemorySegment mask,
            int from,
            int count,
            long lowest,
            int width,
            int[] codes) {
        for (int lane = from; lane < count; lane++) {
            if (!Masks.isSet(mask, lane)
                    || views.getAtIndex(JAVA_LONG, 2L * lane + 1) != 1
                    || !addDigit(codes, lane, Text.byteAt(views.getAtIndex(JAVA_LONG, 2L * lane)) - lowest, width)) {
                return lane;
            }
        }
        return count;
    }

    private static boolean addDigit(int[] codes, int lane, long place, int width) {
        if (Long.compareUnsigned(place, width) >= 0) {
            return false;
        }
        codes[lane] = codes[lane] * (width + 1) + (int) place + 1;
        return true;
    }

    private static int encodeLongs(MemorySegment values, int from, int count, long lowest, int width, int[] codes) {
        for (int lane = from; lane < count; lane++) {
            if (!addDigit(codes, lane, values.getAtIndex(JAVA_LONG, lane) - lowest, width)) {
                return lane;
            }
        }
        return count;
    }

    private static boolean encodeLane(
            Vector key, @Nullable MemorySegment mask, int lane, long lowest, int width, int[] codes) {
        if (addDigit(codes, lane, read(key, mask, lane) - lowest, width)) {
            return true;
        }
        codes[lane] *= width + 1;
        return !Masks.isSet(mask, lane) || key.isNull(lane);
    }

    private static long read(Vector key, @Nullable MemorySegment mask, int lane) {
        Layout layout = key.layout();
        if (layout == Layout.LONG) {
            return key.isNull(lane) ? NOT_SMALL : key.getLong(lane);
        }
        if (layout == Layout.FLOAT || layout == Layout.DOUBLE) {
            double value = key.getReal(lane);
            return (int) value == value ? (int) value : NOT_SMALL;
        }
        if (layout == Layout.TEXT) {
            return Masks.isSet(mask, lane) && key.textLength(lane) == 1
                    ? Text.byteAt(key.textAddress(lane))
                    : NOT_SMALL;
        }
        return layout == Layout.BOOL ? key.getTruth(lane) : NOT_SMALL;
    }

    private boolean widen(int index, Vector key, @Nullable MemorySegment mask, int count) {
        long low = widths[index] == 0 ? Long.MAX_VALUE : lowest[index];
        long high = widths[index] == 0 ? Long.MIN_VALUE : lowest[index] + widths[index] - 1;
        for (int lane = 0; lane < count; lane++) {
            if (Masks.isSet(mask, lane) && !key.isNull(lane)) {
                low = Math.min(low, read(key, mask, lane));
                high = Math.max(high, read(key, mask, lane));
            }
        }
        if (low < Integer.MIN_VALUE || high > Integer.MAX_VALUE) {
            return false;
        }
        // A window that has had to grow once is likely to again.
        long margin = widths[index] == 0 ? 0 : (high - low) / 4 + 1;
        long others = known.length / (widths[index] + 1);
        lowest[index] = low - margin;
        widths[index] = high - low + 1 + 2 * margin;
        long size = others * (widths[index] + 1);
        known = new int[size <= MOST_CODES ? (int) size : 0];
        return size <= MOST_CODES;
    }
}

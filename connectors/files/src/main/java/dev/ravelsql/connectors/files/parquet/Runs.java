package dev.ravelsql.connectors.files.parquet;

import static dev.ravelsql.connectors.files.DamagedFileException.require;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Parquet's mix of repeated and bit-packed runs, which holds levels, dictionary indexes and booleans. */
final class Runs {
    private final Bits bits;
    private final int width;
    private long left;
    private boolean packed;
    private int repeated;

    Runs(MemorySegment bytes, int width) {
        require(width >= 0 && width <= Integer.SIZE, "a page has an impossible bit width");
        this.bits = new Bits(bytes);
        this.width = width;
    }

    /** Passes over the next {@code count} numbers if they are one run of {@code number}. */
    boolean skipRepeats(int number, int count) {
        findRun();
        boolean all = !packed && repeated == number && left >= count;
        if (all) {
            left -= count;
        }
        return all;
    }

    void next(int[] target, int count) {
        for (int done = 0; done < count; ) {
            findRun();
            int taken = (int) Math.min(left, count - done);
            if (packed) {
                bits.next(width, target, done, done + taken);
            } else {
                Arrays.fill(target, done, done + taken, repeated);
            }
            left -= taken;
            done += taken;
        }
    }

    private void findRun() {
        while (left == 0) {
            long header = bits.varint();
            require(header >>> Integer.SIZE == 0, "a run is too long");
            packed = (header & 1) != 0;
            left = (header >>> 1) * (packed ? Byte.SIZE : 1);
            if (!packed) {
                long number = bits.next((width + 7) & ~7);
                require(number >>> width == 0, "a number is wider than its run");
                repeated = (int) number;
            }
        }
    }
}

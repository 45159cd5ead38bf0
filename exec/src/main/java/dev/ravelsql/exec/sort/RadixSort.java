package dev.ravelsql.exec.sort;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** A stable sort of row numbers by unsigned 64-bit words, off-heap. */
final class RadixSort implements AutoCloseable {
    private static final int INSERTION_SORT_BELOW = 48;

    private final Buffer words;
    private final Buffer spareWords;
    private final Buffer spareRows;
    private final MemorySegment rows;
    private final int[] counts = new int[256];

    RadixSort(MemorySegment rows, int size, MemoryAccount memory) {
        this.rows = rows;
        this.words = memory.allocate((long) size * Long.BYTES);
        this.spareWords = memory.allocate((long) size * Long.BYTES);
        this.spareRows = memory.allocate((long) size * Integer.BYTES);
    }

    /** The word for each place in the order, which the caller fills in. */
    MemorySegment words() {
        return words.segment();
    }

    void sort(int from, int to) {
        MemorySegment keys = words.segment();
        long first = keys.getAtIndex(JAVA_LONG, from);
        long previous = first;
        long differing = 0;
        boolean sorted = true;
        for (int i = from + 1; i < to; i++) {
            long word = keys.getAtIndex(JAVA_LONG, i);
            differing |= word ^ first;
            sorted &= Long.compareUnsigned(previous, word) <= 0;
            previous = word;
        }
        if (sorted) {
            return;
        }
        if (to - from < INSERTION_SORT_BELOW) {
            insertionSort(from, to);
            return;
        }
        boolean inSpare = false;
        for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
            if ((differing >>> shift & 0xFF) == 0) {
                continue;
            }
            if (inSpare) {
                distribute(spareWords.segment(), spareRows.segment(), keys, rows, from, to, shift);
            } else {
                distribute(keys, rows, spareWords.segment(), spareRows.segment(), from, to, shift);
            }
            inSpare = !inSpare;
        }
        if (inSpare) {
            MemorySegment.copy(spareWords.segment(), 8L * from, keys, 8L * from, 8L * (to - from));
            MemorySegment.copy(spareRows.segment(), 4L * from, rows, 4L * from, 4L * (to - from));
        }
    }

    private void distribute(
            MemorySegment inWords,
            MemorySegment inRows,
            MemorySegment outWords,
            MemorySegment outRows,
            int from,
            int to,
            int shift) {
        Arrays.fill(counts, 0);
        for (int i = from; i < to; i++) {
            counts[(int) (inWords.getAtIndex(JAVA_LONG, i) >>> shift) & 0xFF]++;
        }
        for (int digit = 0, start = from; digit < counts.length; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            long word = inWords.getAtIndex(JAVA_LONG, i);
            int place = counts[(int) (word >>> shift) & 0xFF]++;
            outWords.setAtIndex(JAVA_LONG, place, word);
            outRows.setAtIndex(JAVA_INT, place, inRows.getAtIndex(JAVA_INT, i));
        }
    }

    private void insertionSort(int from, int to) {
        MemorySegment keys = words.segment();
        for (int i = from + 1; i < to; i++) {
            long word = keys.getAtIndex(JAVA_LONG, i);
            int row = rows.getAtIndex(JAVA_INT, i);
            int place = i;
            for (; place > from && Long.compareUnsigned(keys.getAtIndex(JAVA_LONG, place - 1), word) > 0; place--) {
                keys.setAtIndex(JAVA_LONG, place, keys.getAtIndex(JAVA_LONG, place - 1));
                rows.setAtIndex(JAVA_INT, place, rows.getAtIndex(JAVA_INT, place - 1));
            }
            keys.setAtIndex(JAVA_LONG, place, word);
            rows.setAtIndex(JAVA_INT, place, row);
        }
    }

    @Override
    public void close() {
        words.close();
        spareWords.close();
        spareRows.close();
    }
}

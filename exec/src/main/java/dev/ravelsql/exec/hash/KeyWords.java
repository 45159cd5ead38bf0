package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.exec.vector.Ordering;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rewrites keys as rows of 64-bit words that are equal exactly when SQL groups the keys together. */
final class KeyWords implements AutoCloseable {
    private final int valueWords;
    private final int width;
    private final TextDictionary texts;

    KeyWords(List<Layout> layouts, MemoryAccount memory) {
        valueWords = layouts.stream()
                .mapToInt(layout -> layout == Layout.INTERVAL ? 2 : 1)
                .sum();
        // A LONG has no spare value for NULL, so each gets a bit in the words that follow the values.
        width = valueWords + Math.ceilDiv(Collections.frequency(layouts, Layout.LONG), Long.SIZE);
        texts = new TextDictionary(memory);
    }

    /** The words in a row. */
    int width() {
        return width;
    }

    /** Unless it is to {@code learn} them, new strings get a word that no known one has, and nothing is changed. */
    MemorySegment encode(List<Vector> keys, @Nullable MemorySegment mask, int count, boolean learn, Scratch scratch) {
        MemorySegment rows = scratch.allocate((long) count * width * Long.BYTES).fill((byte) 0);
        int word = 0;
        int longs = 0;
        for (Vector key : keys) {
            switch (key.layout()) {
                case BOOL -> truths(key, rows, word, count);
                case LONG -> longs(key, rows, word, longs++, count);
                case FLOAT, DOUBLE -> reals(key, rows, word, count);
                case TEXT -> texts(key, mask, rows, word, count, learn);
                case INTERVAL -> intervals(key, rows, word++, count);
            }
            word++;
        }
        return rows;
    }

    private void truths(Vector key, MemorySegment rows, int word, int count) {
        for (long row = 0; row < count; row++) {
            rows.setAtIndex(JAVA_LONG, row * width + word, key.getTruth(row));
        }
    }

    private void longs(Vector key, MemorySegment rows, int word, int nullBit, int count) {
        for (long row = 0; row < count; row++) {
            rows.setAtIndex(JAVA_LONG, row * width + word, key.getLong(row));
        }
        for (long row = 0; key.validity() != null && row < count; row++) {
            if (key.isNull(row)) {
                long flags = row * width + valueWords + nullBit / Long.SIZE;
                rows.setAtIndex(JAVA_LONG, flags, rows.getAtIndex(JAVA_LONG, flags) | 1L << nullBit);
                rows.setAtIndex(JAVA_LONG, row * width + word, 0);
            }
        }
    }

    private void reals(Vector key, MemorySegment rows, int word, int count) {
        for (long row = 0; row < count; row++) {
            // Adding zero turns -0.0 into 0.0, and doubleToLongBits makes every NaN the same.
            rows.setAtIndex(JAVA_LONG, row * width + word, Double.doubleToLongBits(key.getReal(row) + 0.0));
        }
    }

    private void texts(
            Vector key, @Nullable MemorySegment mask, MemorySegment rows, int word, int count, boolean learn) {
        for (long row = 0; row < count; row++) {
            if (Masks.isSet(mask, row)) {
                rows.setAtIndex(
                        JAVA_LONG, row * width + word, texts.wordOf(key.textAddress(row), key.textLength(row), learn));
            }
        }
    }

    private void intervals(Vector key, MemorySegment rows, int word, int count) {
        for (long row = 0; row < count; row++) {
            boolean isNull = key.isNull(row);
            rows.setAtIndex(JAVA_LONG, row * width + word, isNull ? 0 : Ordering.intervalDays(key, row));
            rows.setAtIndex(JAVA_LONG, row * width + word + 1, isNull ? -1 : Ordering.intervalMicros(key, row));
        }
    }

    long bytes() {
        return texts.bytes();
    }

    @Override
    public void close() {
        texts.close();
    }
}

package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.GrowingBuffer;
import dev.ravelsql.exec.vector.Masks;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hash table that numbers distinct keys from 0, in the order in which it meets them. NULL is a key like any other. */
final class KeyTable implements KeyIndex {
    private static final int BLOCK = 256;

    private final KeyWords encoder;
    private final int width;
    private final Slots slots;
    private final GrowingBuffer words;
    private int size;

    KeyTable(List<Layout> layouts, MemoryAccount memory) {
        encoder = new KeyWords(layouts, memory);
        width = encoder.width();
        slots = new Slots(memory);
        words = new GrowingBuffer(memory);
    }

    @Override
    public int size() {
        return size;
    }

    long bytes() {
        return encoder.bytes() + slots.bytes() + words.segment().byteSize();
    }

    /** As {@link #find}, but a new key gets the next number. */
    MemorySegment add(List<Vector> keys, @Nullable MemorySegment mask, int count, Scratch scratch) {
        return number(keys, mask, count, true, scratch);
    }

    @Override
    public MemorySegment find(List<Vector> keys, @Nullable MemorySegment mask, int count, Scratch scratch) {
        return number(keys, mask, count, false, scratch);
    }

    private MemorySegment number(
            List<Vector> keys, @Nullable MemorySegment mask, int count, boolean add, Scratch scratch) {
        MemorySegment rows = encoder.encode(keys, mask, count, add, scratch);
        MemorySegment numbers = scratch.allocate((long) count * Integer.BYTES);
        long[] hashes = new long[Math.min(count, BLOCK)];
        MemorySegment fetched = scratch.allocate(BLOCK * Long.BYTES);
        for (int from = 0; from < count; from += BLOCK) {
            int block = Math.min(BLOCK, count - from);
            hash(rows, from, block, hashes);
            slots.prefetch(hashes, block, fetched);
            for (int row = from; row < from + block; row++) {
                int number =
                        Masks.isSet(mask, row) ? number(rows, (long) row * width, hashes[row - from], add) : ABSENT;
                numbers.setAtIndex(JAVA_INT, row, number);
            }
        }
        return numbers;
    }

    private void hash(MemorySegment rows, int from, int count, long[] hashes) {
        Arrays.fill(hashes, 0);
        for (int word = 0; word < width; word++) {
            for (int row = 0; row < count; row++) {
                hashes[row] = Slots.mix(hashes[row], rows.getAtIndex(JAVA_LONG_UNALIGNED, (from + row) * width + word));
            }
        }
    }

    private int number(MemorySegment rows, long start, long hash, boolean add) {
        long slot = slots.first(hash);
        for (long entry; (entry = slots.entry(slot)) != Slots.EMPTY; slot = slots.after(slot)) {
            if (Slots.mayMatch(entry, hash) && matches(Slots.number(entry), rows, start)) {
                return Slots.number(entry);
            }
        }
        return add ? insert(rows, start, slot, hash) : ABSENT;
    }

    private int insert(MemorySegment rows, long start, long slot, long hash) {
        MemorySegment known = words.reserve((size + 1L) * width * Long.BYTES);
        for (int word = 0; word < width; word++) {
            known.setAtIndex(JAVA_LONG, (long) size * width + word, rows.getAtIndex(JAVA_LONG, start + word));
        }
        slots.put(slot, hash, size);
        return size++;
    }

    private boolean matches(long number, MemorySegment rows, long start) {
        MemorySegment known = words.segment();
        if (width == 2) {
            // One integer, the commonest key, is not worth setting up a loop.
            return matches(known, 2 * number, rows, start) && matches(known, 2 * number + 1, rows, start + 1);
        }
        for (int word = 0; word < width; word++) {
            if (!matches(known, number * width + word, rows, start + word)) {
                return false;
            }
        }
        return true;
    }

    private static boolean matches(MemorySegment known, long knownWord, MemorySegment rows, long word) {
        return known.getAtIndex(JAVA_LONG_UNALIGNED, knownWord) == rows.getAtIndex(JAVA_LONG_UNALIGNED, word);
    }

    @Override
    public void close() {
        encoder.close();
        slots.close();
        words.close();
    }
}

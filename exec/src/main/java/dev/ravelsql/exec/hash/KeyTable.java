package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.GrowingBuffer;
import dev.ravelsql.exec.vector.Masks;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A hash table that numbers distinct keys from 0, in the order in which it meets them. NULL is a key like any other. */
final class KeyTable implements KeyIndex {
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
        for (int row = 0; row < count; row++) {
            numbers.setAtIndex(JAVA_INT, row, Masks.isSet(mask, row) ? number(rows, (long) row * width, add) : ABSENT);
        }
        return numbers;
    }

    private int number(MemorySegment rows, long start, boolean add) {
        long hash = 0;
        for (int word = 0; word < width; word++) {
            hash = Slots.mix(hash, rows.getAtIndex(JAVA_LONG, start + word));
        }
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
        for (int word = 0; word < width; word++) {
            if (known.getAtIndex(JAVA_LONG, number * width + word) != rows.getAtIndex(JAVA_LONG, start + word)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void close() {
        encoder.close();
        slots.close();
        words.close();
    }
}

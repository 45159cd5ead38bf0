package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.GrowingBuffer;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers distinct keys from 0, in the order in which it meets them, and keeps the first spelling of each. */
public final class GroupTable implements AutoCloseable {
    /** The number given to a lane that the mask leaves out. */
    public static final int NO_GROUP = -1;

    private final KeyWords encoder;
    private final int width;
    private final Slots slots;
    private final GrowingBuffer words;
    private final RowBuffer keys;
    private int size;

    public GroupTable(List<Layout> layouts, MemoryAccount memory) {
        encoder = new KeyWords(layouts, memory);
        width = encoder.width();
        slots = new Slots(memory);
        words = new GrowingBuffer(memory);
        keys = new RowBuffer(layouts, memory);
    }

    public int size() {
        return size;
    }

    /** Each group's key, by number. */
    public RowBuffer keys() {
        return keys;
    }

    public long bytes() {
        return encoder.bytes() + slots.bytes() + words.segment().byteSize() + keys.bytes();
    }

    /** An int for each lane of the flat or constant {@code values}: its group's number. */
    public MemorySegment number(List<Vector> values, @Nullable MemorySegment mask, int count, Scratch scratch) {
        MemorySegment rows = encoder.encode(values, mask, count, scratch);
        MemorySegment numbers = scratch.allocate((long) count * Integer.BYTES);
        MemorySegment firstRows = scratch.allocate((long) count * Integer.BYTES);
        int before = size;
        for (int row = 0; row < count; row++) {
            int known = size;
            numbers.setAtIndex(JAVA_INT, row, Masks.isSet(mask, row) ? findOrAdd(rows, (long) row * width) : NO_GROUP);
            if (size > known) {
                firstRows.setAtIndex(JAVA_INT, known - before, row);
            }
        }
        if (size > before) {
            keys.append(Rows.gather(values, firstRows, size - before, scratch), size - before);
        }
        return numbers;
    }

    private int findOrAdd(MemorySegment rows, long start) {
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
        long bytes = (long) width * Long.BYTES;
        MemorySegment.copy(rows, start * Long.BYTES, words.reserve((size + 1) * bytes), size * bytes, bytes);
        slots.put(slot, hash, size);
        return size++;
    }

    private boolean matches(long group, MemorySegment rows, long start) {
        MemorySegment known = words.segment();
        for (int word = 0; word < width; word++) {
            if (known.getAtIndex(JAVA_LONG, group * width + word) != rows.getAtIndex(JAVA_LONG, start + word)) {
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
        keys.close();
    }
}

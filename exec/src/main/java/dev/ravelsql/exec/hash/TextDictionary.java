package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.GrowingBuffer;
import java.lang.foreign.MemorySegment;

/** Gives each distinct string one word, so that keys of any type can be hashed and compared as words. */
final class TextDictionary implements AutoCloseable {
    private static final long NULL_WORD = -1;
    private static final long UNKNOWN_WORD = -2;
    private static final int LONGEST_INLINE = 7;
    private static final long NUMBERED = 8L << 56;

    private final Slots slots;
    private final GrowingBuffer views;
    private final Scratch bytes;
    private long textBytes;
    private int size;

    TextDictionary(MemoryAccount memory) {
        slots = new Slots(memory);
        views = new GrowingBuffer(memory);
        bytes = new Scratch(memory);
    }

    /** A short string is its own word, with its length in the top byte. */
    long wordOf(long address, long length, boolean learn) {
        if (length < 0) {
            return NULL_WORD;
        }
        if (length <= LONGEST_INLINE) {
            return length << 56 | Text.word(address, length);
        }
        long hash = length;
        for (long at = 0; at < length; at += Long.BYTES) {
            hash = Slots.mix(hash, Text.word(address + at, length - at));
        }
        long slot = slots.first(hash);
        for (long entry; (entry = slots.entry(slot)) != Slots.EMPTY; slot = slots.after(slot)) {
            if (Slots.mayMatch(entry, hash) && matches(Slots.number(entry), address, length)) {
                return NUMBERED | Slots.number(entry);
            }
        }
        if (!learn) {
            return UNKNOWN_WORD;
        }
        MemorySegment all = views.reserve((size + 1L) * Layout.TEXT.width());
        all.setAtIndex(JAVA_LONG, 2L * size, Text.copy(address, length, bytes));
        all.setAtIndex(JAVA_LONG, 2L * size + 1, length);
        textBytes += length;
        slots.put(slot, hash, size);
        return NUMBERED | size++;
    }

    long bytes() {
        return slots.bytes() + views.segment().byteSize() + textBytes;
    }

    private boolean matches(long number, long address, long length) {
        MemorySegment all = views.segment();
        return Text.compare(
                        all.getAtIndex(JAVA_LONG, 2 * number),
                        all.getAtIndex(JAVA_LONG, 2 * number + 1),
                        address,
                        length)
                == 0;
    }

    @Override
    public void close() {
        slots.close();
        views.close();
        bytes.close();
    }
}

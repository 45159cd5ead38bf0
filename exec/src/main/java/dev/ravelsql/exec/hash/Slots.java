package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import java.lang.foreign.MemorySegment;

/** An open-addressing table from hashes to numbers. Each slot has the hash's high half, so most misses touch no key. */
final class Slots implements AutoCloseable {
    static final long EMPTY = 0;
    private static final int MOST_ENTRIES = 1 << 30;
    private static final int CACHED_BITS = 14;

    private final MemoryAccount memory;
    private Buffer buffer;
    private MemorySegment slots;
    private int bits = 6;

    Slots(MemoryAccount memory) {
        this.memory = memory;
        this.buffer = memory.allocateZeroed((long) Long.BYTES << bits);
        this.slots = buffer.segment();
    }

    /** Mixes one more word into a hash. */
    static long mix(long hash, long word) {
        long mixed = (hash ^ word) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8FEB86659FD93L;
    }

    static boolean mayMatch(long entry, long hash) {
        return (entry ^ hash) >>> 32 == 0;
    }

    static int number(long entry) {
        return (int) entry - 1;
    }

    long first(long hash) {
        return hash >>> (64 - bits);
    }

    long after(long slot) {
        return (slot + 1) & ((1L << bits) - 1);
    }

    long entry(long slot) {
        return slots.getAtIndex(JAVA_LONG, slot);
    }

    /** Copies out the first slots of some hashes. That waits for all their cache misses at once, and not one by one. */
    void prefetch(long[] hashes, int count, MemorySegment out) {
        for (int index = 0; index < count && bits > CACHED_BITS; index++) {
            out.setAtIndex(JAVA_LONG, index, entry(first(hashes[index])));
        }
    }

    /** Fills an empty slot with the next number in turn. Slots may move. */
    void put(long slot, long hash, int number) {
        slots.setAtIndex(JAVA_LONG, slot, (hash & 0xFFFFFFFF00000000L) | (number + 1L));
        if (2L * number >= 1L << bits) {
            grow(number);
        }
    }

    long bytes() {
        return slots.byteSize();
    }

    private void grow(int entries) {
        if (entries >= MOST_ENTRIES) {
            throw new RavelException(
                    ErrorCode.LIMIT_EXCEEDED, "A query can hold at most 2^30 distinct keys in memory.");
        }
        try (Buffer old = buffer) {
            buffer = memory.allocateZeroed(2 * slots.byteSize());
            slots = buffer.segment();
            long oldSlots = 1L << bits++;
            for (long i = 0; i < oldSlots; i++) {
                long entry = old.segment().getAtIndex(JAVA_LONG, i);
                if (entry != EMPTY) {
                    long slot = first(entry);
                    while (entry(slot) != EMPTY) {
                        slot = after(slot);
                    }
                    slots.setAtIndex(JAVA_LONG, slot, entry);
                }
            }
        }
    }

    @Override
    public void close() {
        buffer.close();
    }
}

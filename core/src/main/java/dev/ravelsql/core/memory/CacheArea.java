package dev.ravelsql.core.memory;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/**
 * A bounded set of things that outlive queries. Using one takes no lock. Room is made by evicting those that are not
 * pinned, oldest first, with a second chance for any that was used meanwhile.
 */
public final class CacheArea {
    private static final int DISCARDED = 1 << 30;

    private final BufferAllocator allocator;
    private final Set<Slot> slots = new LinkedHashSet<>();
    private final LongAdder pinnedBytes = new LongAdder();
    private volatile long bytes;
    private volatile long capacity;

    CacheArea(BufferAllocator allocator) {
        this.allocator = allocator;
    }

    public long capacity() {
        return capacity;
    }

    public long bytes() {
        return bytes;
    }

    synchronized void resize(long newCapacity) {
        capacity = newCapacity;
        evict(bytes - capacity);
    }

    long evictableBytes() {
        return Math.max(0, bytes - pinnedBytes.sum());
    }

    /** Off-heap memory, pinned once. Null if there is no room. */
    public @Nullable Slot allocate(long size) {
        long padded = size + Buffer.ALIGNMENT;
        // Pins must leave queries their working memory, even where the cache may have all of it.
        if (pinnedBytes.sum() + padded > allocator.getLimit() / 2 || !reserve(padded)) {
            return null;
        }
        ArrowBuf block;
        try {
            block = allocator.buffer(padded);
        } catch (OutOfMemoryException | OutOfMemoryError _) {
            synchronized (this) {
                bytes -= padded;
                pinnedBytes.add(-padded);
            }
            return null;
        }
        return add(new Slot(padded, Buffer.aligned(block, size), block::close));
    }

    /** As {@link #allocate}, for something on the heap, which {@code onFree} lets go of. */
    public @Nullable Slot track(long weight, Runnable onFree) {
        return reserve(weight) ? add(new Slot(weight, MemorySegment.NULL, onFree)) : null;
    }

    private synchronized boolean reserve(long size) {
        if (pinnedBytes.sum() + size > capacity) {
            return false;
        }
        evict(bytes + size - capacity);
        if (bytes + size > capacity) {
            return false;
        }
        pinnedBytes.add(size);
        bytes += size;
        return true;
    }

    private synchronized Slot add(Slot slot) {
        slots.add(slot);
        return slot;
    }

    /** Frees this many bytes if it can, and says how many it did. */
    synchronized long evict(long wanted) {
        long before = bytes;
        for (long turns = 2L * slots.size(); turns > 0 && before - bytes < wanted && !slots.isEmpty(); turns--) {
            Slot slot = slots.iterator().next();
            if (!slot.used && slot.state.compareAndSet(0, DISCARDED)) {
                slot.free();
            } else {
                slot.used = false;
                slots.remove(slot);
                slots.add(slot);
            }
        }
        return before - bytes;
    }

    /** One cached thing. Its memory may be touched only while it is pinned. */
    public final class Slot {
        private final long weight;
        private final MemorySegment segment;
        private final Runnable onFree;

        /** The number of pins, and the DISCARDED bit. */
        private final AtomicInteger state = new AtomicInteger(1);

        /** Only a hint, so races on it do no harm. */
        private boolean used;

        private Slot(long weight, MemorySegment segment, Runnable onFree) {
            this.weight = weight;
            this.segment = segment;
            this.onFree = onFree;
        }

        public MemorySegment segment() {
            return segment;
        }

        /** False if it is gone. */
        public boolean pin() {
            for (int pins = state.get(); pins < DISCARDED; pins = state.get()) {
                if (state.compareAndSet(pins, pins + 1)) {
                    if (pins == 0) {
                        pinnedBytes.add(weight);
                    }
                    touch();
                    return true;
                }
            }
            return false;
        }

        public void unpin() {
            int left = state.decrementAndGet();
            if ((left & ~DISCARDED) == 0) {
                pinnedBytes.add(-weight);
                if (left == DISCARDED) {
                    free();
                } else if (bytes > capacity) {
                    evict(bytes - capacity);
                }
            }
        }

        /** Puts off its eviction. */
        public void touch() {
            if (!used) {
                used = true;
            }
        }

        public boolean isGone() {
            return state.get() >= DISCARDED;
        }

        /** Frees it as soon as it is not pinned. */
        public void discard() {
            if (state.getAndUpdate(pins -> pins | DISCARDED) == 0) {
                free();
            }
        }

        private void free() {
            synchronized (CacheArea.this) {
                slots.remove(this);
                bytes -= weight;
                onFree.run();
            }
        }
    }
}

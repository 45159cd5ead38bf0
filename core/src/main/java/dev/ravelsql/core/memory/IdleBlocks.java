package dev.ravelsql.core.memory;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/** Blocks that wait to be reused, by size, up to a total. */
final class IdleBlocks {
    private final long capacity;
    private final Map<Long, Deque<ArrowBuf>> bySize = new HashMap<>();
    private final AtomicLong bytes = new AtomicLong();

    IdleBlocks(long capacity) {
        this.capacity = capacity;
    }

    long bytes() {
        return bytes.get();
    }

    /** The block of this size that was put here last. */
    synchronized @Nullable ArrowBuf take(long size) {
        Deque<ArrowBuf> blocks = bySize.get(size);
        if (blocks == null || blocks.isEmpty()) {
            return null;
        }
        bytes.setRelease(bytes.get() - size);
        return blocks.pop();
    }

    /** False if there is no room for it. */
    synchronized boolean offer(ArrowBuf block) {
        if (bytes.get() + block.capacity() > capacity) {
            return false;
        }
        bySize.computeIfAbsent(block.capacity(), _ -> new ArrayDeque<>()).push(block);
        bytes.setRelease(bytes.get() + block.capacity());
        return true;
    }

    /** Frees them all, and says whether there were any. */
    synchronized boolean drop() {
        bySize.values().forEach(blocks -> blocks.forEach(ArrowBuf::close));
        bySize.clear();
        return bytes.getAndSet(0) > 0;
    }
}

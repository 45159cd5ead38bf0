package dev.ravelsql.core.memory;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.memory.AllocationListener;
import org.apache.arrow.memory.AllocationOutcome;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/**
 * An engine's off-heap memory: one Arrow allocator with a limit, and the idle blocks kept for reuse. Reuse matters
 * because fresh memory costs a page fault for every 4 KB, and the block freed last is likely still in the CPU's cache.
 */
public final class MemoryPool implements AutoCloseable {
    private static final long MOST_IDLE_BYTES = 256L << 20;
    private static final long SMALLEST_BLOCK = 1024;

    private final BufferAllocator allocator;
    private final Map<Long, Deque<ArrowBuf>> idle = new HashMap<>();
    private long idleBytes;

    public MemoryPool(long limit) {
        AllocationListener dropIdleBeforeFailing = new AllocationListener() {
            @Override
            public boolean onFailedAllocation(long size, AllocationOutcome outcome) {
                return dropIdle();
            }
        };
        allocator = new RootAllocator(dropIdleBeforeFailing, limit, size -> size);
    }

    /** The allocator itself, for Arrow vectors that count against the same limit. */
    public BufferAllocator allocator() {
        return allocator;
    }

    public long limit() {
        return allocator.getLimit();
    }

    public void setLimit(long limit) {
        allocator.setLimit(limit);
        dropIdle();
    }

    /** Bytes that something holds now. Zero whenever no query is open. */
    public synchronized long bytesInUse() {
        return allocator.getAllocatedMemory() - idleBytes;
    }

    public MemoryAccount openAccount() {
        return new MemoryAccount(this);
    }

    ArrowBuf take(long bytes) {
        if (bytes > limit()) {
            throw outOfMemory(bytes, null);
        }
        long size = sizeClass(bytes);
        synchronized (this) {
            Deque<ArrowBuf> blocks = idle.get(size);
            if (blocks != null && !blocks.isEmpty()) {
                idleBytes -= size;
                return blocks.pop();
            }
        }
        try {
            return allocator.buffer(size);
        } catch (OutOfMemoryException | OutOfMemoryError e) {
            throw outOfMemory(bytes, e);
        }
    }

    synchronized void giveBack(ArrowBuf block) {
        if (idleBytes + block.capacity() > MOST_IDLE_BYTES) {
            block.close();
        } else {
            idle.computeIfAbsent(block.capacity(), _ -> new ArrayDeque<>()).push(block);
            idleBytes += block.capacity();
        }
    }

    private synchronized boolean dropIdle() {
        boolean any = idleBytes > 0;
        idle.values().forEach(blocks -> blocks.forEach(ArrowBuf::close));
        idle.clear();
        idleBytes = 0;
        return any;
    }

    /** Eight classes to each doubling, so rounding wastes at most an eighth. */
    private static long sizeClass(long bytes) {
        long step = Math.max(SMALLEST_BLOCK, Long.highestOneBit(bytes) / 8);
        return Math.ceilDiv(bytes, step) * step;
    }

    private RavelException outOfMemory(long bytes, @Nullable Throwable cause) {
        return new RavelException(
                ErrorCode.OUT_OF_MEMORY,
                "Out of memory: the query needs %s more, with %s of %s in use. Raise the limit with SET memory_limit."
                        .formatted(ByteSize.format(bytes), ByteSize.format(bytesInUse()), ByteSize.format(limit())),
                cause);
    }

    /** Frees everything, and throws if a buffer was leaked. */
    @Override
    public void close() {
        dropIdle();
        allocator.close();
    }
}

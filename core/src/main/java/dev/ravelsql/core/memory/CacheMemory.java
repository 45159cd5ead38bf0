package dev.ravelsql.core.memory;

import org.apache.arrow.memory.BufferAllocator;

/**
 * What a pool lends to caches. Queries take it back when they need it.
 *
 * @param data the {@code chunk_cache} setting's worth of decoded values
 * @param coordinates a small share of the memory limit, whatever that setting says
 * @param records a small share of the heap, for versions, absences, minima and maxima
 */
public record CacheMemory(CacheArea data, CacheArea coordinates, CacheArea records) {
    private static final long SMALL = 64L << 20;

    static CacheMemory of(BufferAllocator allocator) {
        return new CacheMemory(new CacheArea(allocator), new CacheArea(allocator), new CacheArea(allocator));
    }

    void resize(long limit, long dataBytes) {
        data.resize(Math.min(limit, dataBytes));
        coordinates.resize(Math.min(SMALL, limit / 16));
        records.resize(Math.min(4 * SMALL, Runtime.getRuntime().maxMemory() / 16));
    }

    long evictableBytes() {
        return data.evictableBytes() + coordinates.evictableBytes();
    }

    /** Whether it freed any of these off-heap bytes. */
    boolean evict(long bytes) {
        long freed = data.evict(bytes);
        return freed + coordinates.evict(bytes - freed) > 0;
    }

    void clear() {
        records.resize(0);
        data.resize(0);
        coordinates.resize(0);
    }
}

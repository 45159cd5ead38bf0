package dev.ravelsql.core.spi;

import java.util.concurrent.atomic.LongAdder;

/** What reading has cost, as EXPLAIN ANALYZE reports it. */
public final class ReadCounters {
    private final LongAdder fetched = new LongAdder();
    private final LongAdder decoded = new LongAdder();
    private final LongAdder cached = new LongAdder();
    private final LongAdder skipped = new LongAdder();

    /** Counts bytes taken from a file or a network. */
    public void addFetched(long bytes) {
        fetched.add(bytes);
    }

    /** Counts bytes that came out of a chunk's codecs. */
    public void addDecoded(long bytes) {
        decoded.add(bytes);
    }

    public long bytesFetched() {
        return fetched.sum();
    }

    public long bytesDecoded() {
        return decoded.sum();
    }

    /** Counts blocks that were found in the cache. */
    public void addCachedBlocks(long blocks) {
        cached.add(blocks);
    }

    /** Counts blocks that their remembered ranges ruled out. */
    public void addSkippedBlocks(long blocks) {
        skipped.add(blocks);
    }

    public long cachedBlocks() {
        return cached.sum();
    }

    public long skippedBlocks() {
        return skipped.sum();
    }
}

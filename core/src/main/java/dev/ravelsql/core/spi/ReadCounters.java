package dev.ravelsql.core.spi;

import java.util.concurrent.atomic.LongAdder;

/** What reading has cost, as EXPLAIN ANALYZE reports it. */
public final class ReadCounters {
    private final LongAdder fetched = new LongAdder();
    private final LongAdder decoded = new LongAdder();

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
}

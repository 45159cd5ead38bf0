package dev.ravelsql.core.spi;

import dev.ravelsql.core.memory.MemoryAccount;

/** What a query lends to the sources that it reads. */
public record ReadContext(MemoryAccount memory, Cancellation cancellation, ReadCounters counters, Codecs codecs) {
    public ReadContext countingIn(ReadCounters other) {
        return new ReadContext(memory, cancellation, other, codecs);
    }

    /** The {@code codecs} setting. */
    public enum Codecs {
        /** Only the blocks that a query touches, straight into off-heap memory. */
        BLOCK,
        /** Whole chunks, through JZarr's codecs and Blosc-JNI. */
        LIBRARY
    }
}

package dev.ravelsql.io.cache;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The chunks that are remembered of one array, decoded in one way. */
record KnownArray(Record identity, Map<Place, KnownChunk> chunks) {
    KnownArray(Record identity) {
        this(identity, new ConcurrentHashMap<>());
    }

    /** Where a chunk starts, which an append doesn't change. */
    static final class Place {
        final long[] origin;

        Place(long[] origin) {
            this.origin = origin;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place that && Arrays.equals(origin, that.origin);
        }

        @Override
        public int hashCode() {
            long hash = 0;
            for (long start : origin) {
                hash = (hash + start) * 0x9E3779B97F4A7C15L;
            }
            return Long.hashCode(hash);
        }
    }
}

package dev.ravelsql.io.cache;

import dev.ravelsql.core.memory.CacheArea;
import dev.ravelsql.io.ObjectState;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The first or last bytes of a store's objects, which say where the rest lies. They are trusted only once checked. */
final class KnownIndexes {
    static final long LARGEST = 256 << 10;

    private static final long FIXED_WEIGHT = 512;

    private final Map<Place, Kept> indexes = new ConcurrentHashMap<>();

    /** A request for one end of an object. */
    record Place(String key, boolean atEnd, long length) {}

    record Index(Place place, MemorySegment bytes, long objectSize, ObjectState.Version version) {}

    private record Kept(Index index, CacheArea.Slot slot) {}

    @Nullable
    Index find(Place place) {
        Kept kept = indexes.get(place);
        if (kept == null) {
            return null;
        }
        kept.slot().touch();
        return kept.index();
    }

    /** It takes only spare room, so that a huge scan can't push out what the cache holds. */
    void keep(Index index, CacheArea records) {
        long weight = FIXED_WEIGHT + index.bytes().byteSize();
        CacheArea.Slot slot = KnownChunk.hasSpareRoom(records, weight)
                ? records.track(
                        weight,
                        () -> indexes.computeIfPresent(
                                index.place(), (_, kept) -> kept.index().equals(index) ? null : kept))
                : null;
        if (slot != null) {
            Kept earlier = indexes.put(index.place(), new Kept(index, slot));
            slot.unpin();
            if (earlier != null) {
                earlier.slot().discard();
            }
        }
    }

    void drop(Place place) {
        Kept kept = indexes.remove(place);
        if (kept != null) {
            kept.slot().discard();
        }
    }

    void clear() {
        indexes.keySet().forEach(this::drop);
    }
}

package dev.ravelsql.storage.zarr.chunk;

import dev.ravelsql.storage.zarr.codec.Decoding;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Things that threads share and that hold resources. Each is loaded once, and stays while it is in use. Idle ones are
 * freed, least recently used first, when the total weight passes the capacity.
 */
final class SharedCache<K, V> implements AutoCloseable {
    /** However heavy they are, as loading one for each use could cost far more than it saves. */
    private static final int FEWEST_KEPT = 4;

    private final long capacity;
    private final Map<K, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long weight;
    private long weightInUse;

    SharedCache(long capacity) {
        this.capacity = capacity;
    }

    /**
     * The value stays valid until {@code user} is closed.
     *
     * @param loader leaves the value's resources with the {@link Decoding} that it is given
     */
    V get(K key, long weight, Decoding user, Function<Decoding, V> loader) {
        return hold(key, weight, user).load(user, loader);
    }

    /** As {@link #get}, unless a new value would take those in use past the capacity, or {@code admit} refuses it. */
    Optional<V> getIfRoom(K key, long weight, BooleanSupplier admit, Decoding user, Function<Decoding, V> loader) {
        Entry entry;
        synchronized (this) {
            if (!entries.containsKey(key) && (weightInUse + weight > capacity || !admit.getAsBoolean())) {
                return Optional.empty();
            }
            entry = hold(key, weight, user);
        }
        return Optional.of(entry.load(user, loader));
    }

    private synchronized Entry hold(K key, long entryWeight, Decoding user) {
        Entry entry = entries.get(key);
        if (entry == null) {
            entry = new Entry(entryWeight);
            entries.put(key, entry);
            weight += entryWeight;
        }
        if (entry.users++ == 0) {
            weightInUse += entry.weight;
        }
        Entry held = entry;
        user.onClose(() -> release(held));
        evict();
        return entry;
    }

    private synchronized void release(Entry entry) {
        if (--entry.users == 0) {
            weightInUse -= entry.weight;
            evict();
        }
    }

    private void evict() {
        Iterator<Entry> oldest = entries.values().iterator();
        while (weight > capacity && weight > weightInUse && entries.size() > FEWEST_KEPT && oldest.hasNext()) {
            Entry entry = oldest.next();
            if (entry.users == 0) {
                oldest.remove();
                weight -= entry.weight;
                entry.free();
            }
        }
    }

    @Override
    public synchronized void close() {
        entries.values().forEach(Entry::free);
        entries.clear();
    }

    private final class Entry {
        final long weight;
        int users;
        private @Nullable V value;
        private @Nullable Decoding resources;

        Entry(long weight) {
            this.weight = weight;
        }

        synchronized V load(Decoding user, Function<Decoding, V> loader) {
            if (value == null) {
                free();
                resources = new Decoding(user.key(), user.context());
                value = loader.apply(resources);
            }
            return value;
        }

        synchronized void free() {
            if (resources != null) {
                resources.close();
            }
        }
    }
}

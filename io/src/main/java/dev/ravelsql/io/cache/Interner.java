package dev.ravelsql.io.cache;

import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;

/** Gives one value for equal keys, for as long as anything else holds that value. A value must hold its key. */
final class Interner<K, V> {
    private final Map<K, WeakReference<V>> values = new WeakHashMap<>();

    synchronized V get(K key, Function<K, V> create) {
        WeakReference<V> known = values.get(key);
        V value = known == null ? null : known.get();
        if (value == null) {
            value = create.apply(key);
            // A put alone would keep the old key, which nothing holds any more.
            values.remove(key);
            values.put(key, new WeakReference<>(value));
        }
        return value;
    }
}

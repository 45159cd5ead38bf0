package dev.ravelsql.parser.tree;

import java.util.List;

/** The ORDER BY clause. */
public sealed interface Ordering {
    Ordering NONE = new ByKeys(List.of());

    record ByAll(Direction direction) implements Ordering {}

    record ByKeys(List<Key> keys) implements Ordering {
        public ByKeys {
            keys = List.copyOf(keys);
        }
    }

    record Key(Expression expression, Direction direction) {}

    record Direction(boolean descending, boolean nullsFirst) {}
}

package dev.ravelsql.core.spi;

import dev.ravelsql.core.grid.Selection;

/** One query's access to an array, from any number of threads. */
@FunctionalInterface
public interface ArrayReader extends AutoCloseable {
    /**
     * Opens the one chunk that holds {@code cells}, which are never empty and never lie past the array's edge.
     *
     * <p>A remote array does all its waiting here, on a virtual thread, and leaves decoding to {@link Chunk#read}.
     */
    Chunk open(Selection cells);

    /** Called after every chunk is closed. */
    @Override
    default void close() {}
}

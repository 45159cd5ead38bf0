package dev.ravelsql.exec.hash;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the numbers of known keys. Once built it does not change, so any threads may search it at once. */
public interface KeyIndex extends AutoCloseable {
    /** The number of a key that is not known, and of a lane that the mask leaves out. */
    int ABSENT = -1;

    /** One more than the highest number. Not every lower number need belong to a key. */
    int size();

    /** An int for each lane of the flat or constant {@code keys}. */
    MemorySegment find(List<Vector> keys, @Nullable MemorySegment mask, int count, Scratch scratch);

    @Override
    void close();

    /**
     * Indexes whole columns of keys.
     *
     * @param mask the rows to take, or null for all
     * @param numbers gets an int for each row: its key's number
     */
    static KeyIndex of(
            List<Vector> keys, @Nullable MemorySegment mask, int rows, MemorySegment numbers, MemoryAccount memory) {
        KeyIndex range = RangeIndex.of(keys, mask, rows).orElse(null);
        KeyTable table =
                range == null ? new KeyTable(keys.stream().map(Vector::layout).toList(), memory) : null;
        try (Scratch scratch = new Scratch(memory)) {
            for (long from = 0; from < rows; from += Batch.MAX_LANES) {
                scratch.reset();
                int count = (int) Math.min(Batch.MAX_LANES, rows - from);
                List<Vector> some =
                        Rows.slice(Batch.ofRows(rows, keys), (int) from, count).columns();
                MemorySegment set = mask == null ? null : mask.asSlice(from, count);
                MemorySegment found = table == null
                        ? requireNonNull(range).find(some, set, count, scratch)
                        : table.add(some, set, count, scratch);
                MemorySegment.copy(found, 0, numbers, from * Integer.BYTES, (long) count * Integer.BYTES);
            }
        }
        return table == null ? requireNonNull(range) : table;
    }
}

package dev.ravelsql.exec.spill;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.Ordering;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Rows on disk, split by their keys so that equal keys land together. Any threads may add at once. */
public final class Partitions implements AutoCloseable {
    public static final int COUNT = 16;

    private final int level;
    private final List<RowStore> stores;

    /** Each level splits by other bits, so a partition that is still too big can be split again at the next. */
    public Partitions(List<Layout> layouts, int level, MemoryAccount memory, SpillSpace space) {
        this.level = level;
        this.stores = Stream.generate(() -> new RowStore(layouts, 0, memory, space))
                .limit(COUNT)
                .toList();
    }

    /** Adds flat rows. The keys are flat vectors or constants with a lane for each. */
    public void add(Batch rows, List<Vector> keys, Scratch scratch) {
        int count = Rows.count(rows);
        MemorySegment hashes = scratch.allocate((long) count * Long.BYTES).fill((byte) level);
        keys.forEach(key -> mixIn(key, hashes, count));
        int[] next = new int[COUNT + 1];
        for (int row = 0; row < count; row++) {
            next[partitionOf(hashes, row) + 1]++;
        }
        Arrays.parallelPrefix(next, Integer::sum);
        int[] starts = next.clone();
        MemorySegment order = scratch.allocate((long) count * Integer.BYTES);
        for (int row = 0; row < count; row++) {
            order.setAtIndex(JAVA_INT, next[partitionOf(hashes, row)]++, row);
        }
        Batch grouped = Batch.ofRows(count, Rows.gather(rows.columns(), order, count, scratch));
        for (int partition = 0; partition < COUNT; partition++) {
            int size = starts[partition + 1] - starts[partition];
            if (size > 0) {
                stores.get(partition)
                        .append(Rows.slice(grouped, starts[partition], size).columns(), size);
            }
        }
    }

    /** Puts all on disk once the last rows are in, so that waiting partitions hold no memory. */
    public void seal() {
        stores.forEach(RowStore::flush);
    }

    public RowStore partition(int index) {
        return stores.get(index);
    }

    private static int partitionOf(MemorySegment hashes, int row) {
        return (int) (hashes.getAtIndex(JAVA_LONG, row) >>> 40) % COUNT;
    }

    private static void mixIn(Vector key, MemorySegment hashes, int count) {
        for (int row = 0; row < count; row++) {
            long hash = hashes.getAtIndex(JAVA_LONG, row);
            boolean more = !key.isNull(row);
            for (int depth = 0; more; depth++) {
                long word = Ordering.word(key, false, row, depth);
                hash = (hash ^ word) * 0xBF58476D1CE4E5B9L;
                hash = (hash ^ (hash >>> 29)) * 0x94D049BB133111EBL;
                more = Ordering.continues(key.layout(), word, depth);
            }
            hashes.setAtIndex(JAVA_LONG, row, hash);
        }
    }

    @Override
    public void close() {
        stores.forEach(RowStore::close);
    }
}

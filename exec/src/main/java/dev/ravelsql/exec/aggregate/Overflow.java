package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.spill.Partitions;
import dev.ravelsql.exec.spill.RowStore;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The input rows of groups that found no room in memory, on disk and split by their keys. Any threads may add. */
final class Overflow implements AutoCloseable {
    private final Partitions partitions;
    private final MemoryAccount memory;

    Overflow(List<Field> input, int level, QueryContext context) {
        this.partitions = new Partitions(QueryContext.layouts(input), level, context.memory(), context.spill());
        this.memory = context.memory();
    }

    /** Adds the cells of a batch that a mask sets. */
    void add(Batch batch, List<Vector> keys, Vector mask, Scratch scratch) {
        if (!Masks.any(mask, batch.box())) {
            return;
        }
        List<Vector> columns = new ArrayList<>(batch.columns());
        columns.addAll(keys);
        if (batch.box().cells() <= Batch.MAX_LANES) {
            add(new Batch(batch.box(), columns, mask), batch.columns().size(), scratch);
            return;
        }
        // Columns that broadcast let a batch have more cells than a vector has lanes.
        if (batch.box().cells() > Integer.MAX_VALUE) {
            throw new RavelException(
                    ErrorCode.OUT_OF_MEMORY,
                    "The groups do not fit in memory, and their rows are too many to spill. Raise the limit with SET memory_limit.");
        }
        columns.add(mask);
        Batch whole = new Batch(batch.box(), columns, null);
        try (Scratch passing = new Scratch(memory)) {
            for (int from = 0, count, cells = (int) batch.box().cells(); from < cells; from += count) {
                passing.reset();
                count = Math.min(Batch.MAX_LANES / 8, cells - from);
                MemorySegment indexes = passing.allocate((long) count * Integer.BYTES);
                for (int lane = 0; lane < count; lane++) {
                    indexes.setAtIndex(JAVA_INT, lane, from + lane);
                }
                List<Vector> some = Rows.take(whole, indexes, count, passing);
                add(
                        new Batch(Box.ofRows(count), some.subList(0, some.size() - 1), some.getLast()),
                        batch.columns().size(),
                        passing);
            }
        }
    }

    private void add(Batch withKeys, int width, Scratch scratch) {
        Batch rows = Rows.flatten(withKeys, scratch);
        if (rows != null) {
            List<Vector> columns = rows.columns();
            partitions.add(
                    new Batch(rows.box(), columns.subList(0, width), null),
                    columns.subList(width, columns.size()),
                    scratch);
        }
    }

    /** Ends the adding, and gives the partitions that have rows. */
    List<RowStore> seal() {
        partitions.seal();
        return IntStream.range(0, Partitions.COUNT)
                .mapToObj(partitions::partition)
                .filter(rows -> rows.rows() > 0)
                .toList();
    }

    @Override
    public void close() {
        partitions.close();
    }
}

package dev.ravelsql.engine.internal.table;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.Broadcast;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Room for some consecutive rows of a table, column by column, in one buffer. */
final class Block implements AutoCloseable {
    static final int MOST_ROWS = 4 * Batch.MAX_LANES;
    private static final int FEWEST_ROWS = 1024;

    private final long start;
    private final int capacity;
    private final Buffer buffer;
    private final List<Vector> columns = new ArrayList<>();

    /** A block doubles its table's room until blocks are full-sized, so none crosses a multiple of that size. */
    Block(long start, List<Field> fields, MemoryAccount memory) {
        this.start = start;
        capacity = Math.clamp(start, FEWEST_ROWS, MOST_ROWS);
        List<Layout> layouts =
                fields.stream().map(field -> field.type().layout()).toList();
        long rowBytes = layouts.stream().mapToLong(Layout::width).sum() + Collections.frequency(layouts, Layout.LONG);
        buffer = memory.allocate(rowBytes * capacity);
        SegmentAllocator slices = SegmentAllocator.slicingAllocator(buffer.segment());
        for (Layout layout : layouts) {
            MemorySegment data = slices.allocate((long) capacity * layout.width());
            columns.add(
                    new Vector(layout, data, layout == Layout.LONG ? slices.allocate(capacity) : null, AxisSet.ROWS));
        }
    }

    long start() {
        return start;
    }

    long end() {
        return start + capacity;
    }

    /** A view of a column, from a row of the table on. */
    Vector slice(int column, long row, int count) {
        return columns.get(column).slice(row - start, count);
    }

    /** Copies a flat vector or a constant in, and gives the copy. Its strings still lie where they did. */
    Vector write(int column, long row, Vector values, int count) {
        Vector target = slice(column, row, count);
        Broadcast.copy(values.data(), values.isConstant(), values.layout().width(), target.data(), 0, count);
        MemorySegment validity = target.validity();
        MemorySegment given = values.validity();
        if (validity == null) {
            return target;
        }
        if (given == null) {
            validity.fill(Truth.TRUE);
            return target.withoutValidity();
        }
        Broadcast.copy(given, values.isConstant(), 1, validity, 0, count);
        return target;
    }

    @Override
    public void close() {
        buffer.close();
    }
}

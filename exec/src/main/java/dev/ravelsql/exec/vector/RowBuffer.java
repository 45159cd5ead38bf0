package dev.ravelsql.exec.vector;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.type.Layout;
import java.util.List;

/** Rows that outlive their batches, held column by column. */
public final class RowBuffer implements AutoCloseable {
    private final List<ColumnBuffer> columns;
    private int size;

    public RowBuffer(List<Layout> layouts, MemoryAccount memory) {
        columns =
                layouts.stream().map(layout -> new ColumnBuffer(layout, memory)).toList();
    }

    public int size() {
        return size;
    }

    public long bytes() {
        long bytes = 0;
        for (ColumnBuffer column : columns) {
            bytes += column.bytes();
        }
        return bytes;
    }

    /** Appends rows from flat vectors and constants. */
    public void append(List<Vector> values, int count) {
        if (count > Integer.MAX_VALUE - size) {
            throw new RavelException(ErrorCode.LIMIT_EXCEEDED, "A query can hold at most 2^31 rows in memory at once.");
        }
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).append(values.get(i), count);
        }
        size += count;
    }

    /** Each whole column, valid until the next append. */
    public List<Vector> columns() {
        return columns.stream().map(ColumnBuffer::view).toList();
    }

    /** A view of some rows, valid until the next append. */
    public Batch slice(int from, int count) {
        return Batch.ofRows(
                count,
                columns.stream().map(column -> column.view().slice(from, count)).toList());
    }

    /** Frees the rows. More may then be appended. */
    public void clear() {
        columns.forEach(ColumnBuffer::close);
        size = 0;
    }

    @Override
    public void close() {
        clear();
    }
}

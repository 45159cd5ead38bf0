package dev.ravelsql.core.batch;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unit of work: a box of cells, the columns' values in it, and a mask of which cells are rows. Ordinary rows are a
 * box with one axis.
 *
 * <p>A batch borrows its memory. It is valid until its producer is asked for the next one, and whoever wants to keep a
 * value copies it, the bytes of strings included.
 *
 * @param mask a BOOL vector that is TRUE for the cells that are rows; null if all are
 */
public record Batch(Box box, List<Vector> columns, @Nullable Vector mask) {
    /** The most values that one vector of a batch holds. */
    public static final int MAX_LANES = 16_384;

    public static Batch ofRows(int count, List<Vector> columns) {
        return new Batch(Box.ofRows(count), columns, null);
    }

    /** The same cells, with more columns after these. */
    public Batch with(List<Vector> more) {
        return new Batch(box, Stream.concat(columns.stream(), more.stream()).toList(), mask);
    }

    public Vector column(int index) {
        return columns.get(index);
    }
}

package dev.ravelsql.exec.vector;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Shrinks a batch to the smallest box around its rows. It stays a grid, in the same place. */
public final class Crop {
    private Crop() {}

    /** The batch itself unless at least half of it can go. It must have a row. */
    public static Batch of(Batch batch, Scratch scratch) {
        Vector mask = batch.mask();
        Box box = batch.box();
        if (mask == null || box.rank() < 2 || batch.columns().isEmpty() || Rows.countCells(batch) > box.cells() / 2) {
            return batch;
        }
        Box cropped = around(mask, box, scratch);
        if (cropped.cells() > box.cells() / 2) {
            return batch;
        }
        IndexRanges[] kept = new IndexRanges[box.rank()];
        for (int axis = 0; axis < kept.length; axis++) {
            long start = cropped.start(axis) - box.start(axis);
            kept[axis] = IndexRanges.of(start, start + cropped.extent(axis));
        }
        Selection cells = Selection.of(kept);
        Vector inside = take(mask, box, cells, scratch);
        List<Vector> columns = new ArrayList<>(batch.columns().size());
        for (Vector column : batch.columns()) {
            columns.add(take(column, box, cells, scratch));
        }
        return new Batch(cropped, columns, Masks.all(inside, cropped) ? null : inside);
    }

    /** The smallest part of the box that holds every set cell. There must be one. */
    public static Box around(Vector mask, Box box, Scratch scratch) {
        long[] starts = new long[box.rank()];
        long[] extents = new long[box.rank()];
        for (int axis = 0; axis < starts.length; axis++) {
            IndexRanges span = span(mask, axis, box, scratch);
            starts[axis] = box.start(axis) + span.first();
            extents[axis] = span.count();
        }
        return new Box(starts, extents);
    }

    private static IndexRanges span(Vector mask, int axis, Box box, Scratch scratch) {
        if (!Broadcast.axesOf(mask, box).contains(axis)) {
            return IndexRanges.of(0, box.extent(axis));
        }
        MemorySegment any = Masks.anyOver(mask, AxisSet.of(axis), box, scratch);
        int end = (int) box.extent(axis);
        while (!Masks.isSet(any, end - 1)) {
            end--;
        }
        return IndexRanges.of(Kernels.SELECT.firstSet(any, 0, end), end);
    }

    /** A vector's values for some of the box's cells, which count from the box's corner. */
    public static Vector take(Vector vector, Box box, Selection cells, Scratch scratch) {
        AxisSet axes = vector.axes();
        Selection own = cells.project(axes);
        if (own.cells() == box.cells(axes)) {
            return vector;
        }
        long[] all = box.strides(axes);
        BoxCopy copy = new BoxCopy(
                own, Arrays.stream(axes.toArray()).mapToLong(axis -> all[axis]).toArray(), 0, BoxCopy.stridesOf(own));
        MemorySegment validity = vector.validity();
        return new Vector(
                vector.layout(),
                take(vector.data(), vector.layout().width(), copy, scratch),
                validity == null ? null : take(validity, 1, copy, scratch),
                axes);
    }

    private static MemorySegment take(MemorySegment lanes, int width, BoxCopy copy, Scratch scratch) {
        MemorySegment out = scratch.allocate(copy.cells().cells() * width);
        copy.run(lanes, out, width);
        return out;
    }
}

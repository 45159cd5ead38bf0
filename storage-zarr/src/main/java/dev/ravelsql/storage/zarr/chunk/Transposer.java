package dev.ravelsql.storage.zarr.chunk;

import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Reads cells in the table's order out of a selection that is packed with its axes in another order. */
final class Transposer {
    private final MemorySegment packed;
    private final Selection held;
    private final long[] strides;
    private final int width;

    Transposer(MemorySegment packed, Selection held, int[] order, int width) {
        this.packed = packed;
        this.held = held;
        this.strides = CellRuns.strides(order, axis -> held.axis(axis).count(), width);
        this.width = width;
    }

    void copy(Selection cells, MemorySegment target) {
        visit(cells, 0, 0, target, 0);
    }

    /** Gives the offset in {@code target} at which it stopped. */
    private long visit(Selection cells, int axis, long base, MemorySegment target, long targetOffset) {
        IndexRanges positions = cells.axis(axis);
        long stride = strides[axis];
        long to = targetOffset;
        for (int range = 0; range < positions.rangeCount(); range++) {
            long from = base + held.axis(axis).countBefore(positions.start(range)) * stride;
            int count = (int) positions.length(range);
            if (axis == strides.length - 1) {
                gather(from, stride, count, target, to);
                to += (long) count * width;
            } else {
                for (int i = 0; i < count; i++) {
                    to = visit(cells, axis + 1, from + i * stride, target, to);
                }
            }
        }
        return to;
    }

    private void gather(long from, long stride, int count, MemorySegment target, long to) {
        if (stride == width) {
            MemorySegment.copy(packed, from, target, to, (long) count * width);
        } else if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                target.set(ValueLayout.JAVA_INT, to + 4L * i, packed.get(ValueLayout.JAVA_INT, from + i * stride));
            }
        } else if (width == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                target.set(ValueLayout.JAVA_LONG, to + 8L * i, packed.get(ValueLayout.JAVA_LONG, from + i * stride));
            }
        } else {
            for (int i = 0; i < count; i++) {
                MemorySegment.copy(packed, from + i * stride, target, to + (long) i * width, width);
            }
        }
    }
}

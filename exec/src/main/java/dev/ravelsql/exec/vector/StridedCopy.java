package dev.ravelsql.exec.vector;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import java.lang.foreign.MemorySegment;

/** Copies a box of lanes between arrays that may order their axes differently, or run along one backwards. */
public final class StridedCopy {
    private final long[] extents;
    private final long[] fromStrides;
    private final long[] toStrides;
    private int loops;

    /** The strides are in lanes, one for each of the box's axes, of which only {@code axes} count. */
    public StridedCopy(Box box, AxisSet axes, long[] from, long[] to) {
        extents = new long[box.rank() + 1];
        fromStrides = new long[extents.length];
        toStrides = new long[extents.length];
        for (int axis : axes.intersect(box.varying()).toArray()) {
            long extent = box.extent(axis);
            if (loops == 0
                    || fromStrides[loops - 1] != from[axis] * extent
                    || toStrides[loops - 1] != to[axis] * extent) {
                extents[loops++] = 1;
            }
            extents[loops - 1] *= extent;
            fromStrides[loops - 1] = from[axis];
            toStrides[loops - 1] = to[axis];
        }
    }

    /** Whether the lanes lie next to each other, in the same order, on both sides. */
    public boolean isPlain() {
        return loops == 0 || (loops == 1 && fromStrides[0] == 1 && toStrides[0] == 1);
    }

    public void run(MemorySegment from, long fromLane, MemorySegment to, long toLane, int width) {
        if (loops == 0) {
            MemorySegment.copy(from, fromLane * width, to, toLane * width, width);
        } else {
            run(0, from, fromLane, to, toLane, width);
        }
    }

    private void run(int loop, MemorySegment from, long fromLane, MemorySegment to, long toLane, int width) {
        long fromStride = fromStrides[loop];
        long toStride = toStrides[loop];
        if (loop == loops - 1 && fromStride == 1 && toStride == 1) {
            MemorySegment.copy(from, fromLane * width, to, toLane * width, extents[loop] * width);
            return;
        }
        for (long i = 0, source = fromLane, target = toLane;
                i < extents[loop];
                i++, source += fromStride, target += toStride) {
            if (loop < loops - 1) {
                run(loop + 1, from, source, to, target, width);
            } else if (width == Integer.BYTES) {
                to.setAtIndex(JAVA_INT, target, from.getAtIndex(JAVA_INT, source));
            } else if (width == Long.BYTES) {
                to.setAtIndex(JAVA_LONG, target, from.getAtIndex(JAVA_LONG, source));
            } else {
                MemorySegment.copy(from, source * width, to, target * width, width);
            }
        }
    }
}

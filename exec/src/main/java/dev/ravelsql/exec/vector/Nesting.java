package dev.ravelsql.exec.vector;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;

/**
 * How a vector over some axes lies within one over more: as nested loops, outermost first, with neighbouring axes
 * merged wherever the smaller vector treats them alike.
 */
final class Nesting {
    private final long[] counts;
    private final long[] smallStrides;
    private final long[] largeStrides;
    private int outermost;

    Nesting(Box box, AxisSet small, AxisSet large) {
        int rank = box.rank();
        counts = new long[rank];
        smallStrides = new long[rank];
        largeStrides = new long[rank];
        outermost = rank;
        long smallStride = 1;
        long largeStride = 1;
        for (int axis = rank - 1; axis >= 0; axis--) {
            long extent = box.extent(axis);
            if (!large.contains(axis) || extent == 1) {
                continue;
            }
            boolean shared = small.contains(axis);
            if (outermost < rank && shared != broadcasts(outermost)) {
                counts[outermost] *= extent;
            } else {
                outermost--;
                counts[outermost] = extent;
                smallStrides[outermost] = shared ? smallStride : 0;
                largeStrides[outermost] = largeStride;
            }
            smallStride *= shared ? extent : 1;
            largeStride *= extent;
        }
    }

    int outermost() {
        return outermost;
    }

    boolean isInnermost(int loop) {
        return loop == counts.length - 1;
    }

    int count(int loop) {
        return (int) counts[loop];
    }

    boolean broadcasts(int loop) {
        return smallStrides[loop] == 0;
    }

    long smallStride(int loop) {
        return smallStrides[loop];
    }

    long largeStride(int loop) {
        return largeStrides[loop];
    }

    /** The smaller vector's lane for a lane of the larger. */
    int smallLane(int largeLane) {
        long lane = 0;
        for (int loop = outermost; loop < counts.length; loop++) {
            lane += largeLane / largeStrides[loop] % counts[loop] * smallStrides[loop];
        }
        return (int) lane;
    }
}

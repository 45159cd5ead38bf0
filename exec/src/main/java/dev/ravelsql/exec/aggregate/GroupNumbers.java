package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.hash.GroupTable;
import dev.ravelsql.exec.vector.Broadcast;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The group of each cell of a batch: a number for each point of the outer axes, plus an offset along any inner ones.
 *
 * @param numbers an int for each point of {@code outer}; negative only where the mask has no cell set
 * @param mask the cells that are to be aggregated
 */
record GroupNumbers(
        MemorySegment numbers,
        AxisSet outer,
        @Nullable Stretches inner,
        @Nullable Vector mask) {
    /** Below this many lanes, a bulk call costs more than it saves. */
    static final int SHORTEST_RUN = 8;

    /** Consecutive lanes that are all in one group, or if it {@code rises}, each in the group after the last one's. */
    @FunctionalInterface
    interface RunAction {
        void run(int group, boolean rises, int from, int count);
    }

    static GroupNumbers ofRows(MemorySegment numbers) {
        return new GroupNumbers(numbers, AxisSet.ROWS, null, null);
    }

    /** Those of {@code axes} that lie inside all of {@code outer}. */
    static AxisSet after(AxisSet outer, AxisSet axes) {
        return axes.minus(AxisSet.all(outer.last() + 1));
    }

    AxisSet axes() {
        return inner == null ? outer : outer.union(inner.axes());
    }

    /** An int for each point of some axes, which include its own. */
    MemorySegment flat(Box box, AxisSet axes, Scratch scratch) {
        if (inner == null) {
            return Broadcast.lanes(numbers, Integer.BYTES, outer, box, axes, scratch);
        }
        MemorySegment own = scratch.allocate(box.cells(axes()) * Integer.BYTES);
        forEachRun(box, axes(), scratch, (group, rises, from, count) -> {
            for (int lane = 0; lane < count; lane++) {
                own.setAtIndex(JAVA_INT, from + lane, rises ? group + lane : group);
            }
        });
        return Broadcast.lanes(own, Integer.BYTES, axes(), box, axes, scratch);
    }

    /** Goes through the lanes of a vector over some axes, which include its own, unless the runs would be too short. */
    boolean forEachRun(Box box, AxisSet axes, Scratch scratch, RunAction action) {
        AxisSet inOneGroup = after(axes(), axes);
        if (box.cells(inOneGroup) >= SHORTEST_RUN) {
            MemorySegment groups = flat(box, axes.minus(inOneGroup), scratch);
            for (int from = 0, index = 0, run = box.lanes(inOneGroup), lanes = box.lanes(axes);
                    from < lanes;
                    from += run) {
                int group = groups.getAtIndex(JAVA_INT, index++);
                if (group != GroupTable.NO_GROUP) {
                    action.run(group, false, from, run);
                }
            }
            return true;
        }
        if (inner == null || axes.minus(inner.axes()).last() > inner.axes().first()) {
            return false;
        }
        AxisSet rows = axes.minus(inner.axes());
        MemorySegment firsts = Broadcast.lanes(numbers, Integer.BYTES, outer, box, rows, scratch);
        for (int row = 0, from = 0, count = box.lanes(rows); row < count; row++) {
            int first = firsts.getAtIndex(JAVA_INT, row);
            for (Stretches.Stretch stretch : inner.stretches()) {
                action.run(first + stretch.offset(), stretch.rises(), from, stretch.length());
                from += stretch.length();
            }
        }
        return true;
    }
}

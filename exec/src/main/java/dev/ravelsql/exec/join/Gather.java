package dev.ravelsql.exec.join;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Lays a box of the source's cells out over the probe's box, by the index map of each source axis. */
final class Gather {
    private Gather() {}

    /** The column's axes are the source's, for each of which there is a match. */
    static Vector of(Vector column, Box source, List<AxisMatch> matches, Box probe, Scratch scratch) {
        int[] own = Broadcast.axesOf(column, source).toArray();
        AxisSet axes = AxisSet.NONE;
        AxisSet outer = AxisSet.NONE;
        boolean inPlace = true;
        for (int axis : own) {
            AxisMatch match = matches.get(axis);
            inPlace &= match.isInOrder() && match.axes().first() > axes.last();
            outer = axes;
            axes = axes.union(match.axes());
        }
        if (inPlace) {
            return column.over(axes);
        }
        // Where the innermost axis is in order on both sides, and no other key varies along it, whole rows can be
        // copied.
        AxisMatch inner = matches.get(own[own.length - 1]);
        boolean byRows = inner.isInOrder() && inner.axes().first() > outer.last();
        AxisSet indexed = byRows ? outer : axes;
        int count = probe.lanes(indexed);
        MemorySegment lanes = scratch.allocate((long) count * Integer.BYTES).fill((byte) 0);
        long[] strides = source.strides(column.axes());
        for (int i = 0; i < own.length - (byRows ? 1 : 0); i++) {
            AxisMatch match = matches.get(own[i]);
            MemorySegment places =
                    Broadcast.lanes(match.places(), Integer.BYTES, match.axes(), probe, indexed, scratch);
            int stride = (int) strides[own[i]];
            for (int lane = 0; lane < count; lane++) {
                lanes.setAtIndex(
                        JAVA_INT, lane, lanes.getAtIndex(JAVA_INT, lane) + stride * places.getAtIndex(JAVA_INT, lane));
            }
        }
        if (!byRows) {
            return Rows.gather(column, lanes, count, scratch).over(axes);
        }
        int run = probe.lanes(inner.axes());
        MemorySegment validity = column.validity();
        return new Vector(
                column.layout(),
                rows(column.data(), column.layout().width(), lanes, count, run, scratch),
                validity == null ? null : rows(validity, 1, lanes, count, run, scratch),
                axes);
    }

    private static MemorySegment rows(
            MemorySegment from, long width, MemorySegment starts, int count, int run, Scratch scratch) {
        long bytes = run * width;
        MemorySegment out = scratch.allocate(count * bytes);
        for (int row = 0; row < count; row++) {
            MemorySegment.copy(from, starts.getAtIndex(JAVA_INT, row) * width, out, row * bytes, bytes);
        }
        return out;
    }
}

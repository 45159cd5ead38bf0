package dev.ravelsql.core.grid;

import dev.ravelsql.core.batch.AxisSet;
import java.util.ArrayList;
import java.util.List;

/** Cells of a grid: every combination of the chosen positions on each axis. With no axes it is one cell. */
public record Selection(List<IndexRanges> axes) {
    public Selection {
        axes = List.copyOf(axes);
    }

    public static Selection of(IndexRanges... axes) {
        return new Selection(List.of(axes));
    }

    public int rank() {
        return axes.size();
    }

    public IndexRanges axis(int axis) {
        return axes.get(axis);
    }

    public long cells() {
        long cells = 1;
        for (IndexRanges axis : axes) {
            cells = Math.multiplyExact(cells, axis.count());
        }
        return cells;
    }

    public Selection with(int axis, IndexRanges positions) {
        List<IndexRanges> changed = new ArrayList<>(axes);
        changed.set(axis, positions);
        return new Selection(changed);
    }

    /** The same positions on only some of the axes. */
    public Selection project(AxisSet kept) {
        if (kept.size() == axes.size()) {
            return this;
        }
        List<IndexRanges> some = new ArrayList<>(kept.size());
        for (int axis : kept.toArray()) {
            some.add(axes.get(axis));
        }
        return new Selection(some);
    }
}

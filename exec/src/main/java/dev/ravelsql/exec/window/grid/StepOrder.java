package dev.ravelsql.exec.window.grid;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.vector.StridedCopy;
import java.lang.foreign.MemorySegment;

/** Lays out cells step by step: the window's axis outermost and in the window's direction, then the others in order. */
final class StepOrder {
    private final Line line;
    private final long[] strides;
    private final long origin;

    /** Of a vector over {@code axes} that holds the cells of {@code box}. */
    StepOrder(Line line, Box box, AxisSet axes) {
        AxisSet across = axes.minus(AxisSet.of(line.axis()));
        long stepLanes = axes.contains(line.axis()) ? box.cells(across) : 0;
        this.line = line;
        this.strides = box.strides(across);
        this.strides[line.axis()] = line.backwards() ? -stepLanes : stepLanes;
        long first = 0;
        for (int axis : across.toArray()) {
            first += box.start(axis) * strides[axis];
        }
        this.origin = first;
    }

    /** The lanes from one step to the next; 0 if the vector does not vary along the line. */
    long stepLanes() {
        return Math.abs(strides[line.axis()]);
    }

    /** The lane of a part's first cell across the line, at a step that counts from the vector's first. */
    long lane(Box part, long step) {
        long lane = step * stepLanes() - origin;
        for (int axis = 0; axis < strides.length; axis++) {
            lane += axis == line.axis() ? 0 : part.start(axis) * strides[axis];
        }
        return lane;
    }

    /** How far past the lane of its first step a part's corner lies. */
    long corner(Box part) {
        return line.backwards() ? (part.extent(line.axis()) - 1) * stepLanes() : 0;
    }

    long[] strides() {
        return strides;
    }

    /** A vector that holds {@code box} step by step, in the row-major order of a batch. */
    static Vector toRowMajor(Vector values, Line line, Box box, Scratch scratch) {
        AxisSet axes = values.axes();
        StepOrder order = new StepOrder(line, box, axes);
        StridedCopy copy = new StridedCopy(box, axes, order.strides, box.strides(axes));
        if (copy.isPlain()) {
            return values;
        }
        int width = values.layout().width();
        MemorySegment data = scratch.allocate(box.cells(axes) * width);
        copy.run(values.data(), order.corner(box), data, 0, width);
        MemorySegment given = values.validity();
        MemorySegment validity = null;
        if (given != null) {
            validity = scratch.allocate(box.cells(axes));
            copy.run(given, order.corner(box), validity, 0, 1);
        }
        return new Vector(values.layout(), data, validity, axes);
    }
}

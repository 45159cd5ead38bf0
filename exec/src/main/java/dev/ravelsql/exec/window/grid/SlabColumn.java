package dev.ravelsql.exec.window.grid;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.Lanes;
import dev.ravelsql.exec.vector.StridedCopy;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One column of a tile, for some consecutive steps, which count from the first that it holds. */
final class SlabColumn implements AutoCloseable {
    private final Layout layout;
    private final AxisSet axes;
    private final StepOrder order;
    private final long lanes;
    private final MemoryAccount memory;
    private final Buffer data;
    private @Nullable Buffer validity;
    private Scratch strings;

    SlabColumn(LinePlan.Held column, Line line, Box tile, long steps, MemoryAccount memory) {
        this.layout = column.expression().type().layout();
        this.axes = column.axes();
        this.order = new StepOrder(line, tile, axes);
        this.lanes = order.stepLanes() == 0 ? tile.cells(axes) : order.stepLanes() * steps;
        this.memory = memory;
        this.data = order.stepLanes() == 0
                ? memory.allocateZeroed(lanes * layout.width())
                : memory.allocate(lanes * layout.width());
        this.strings = new Scratch(memory);
    }

    /** Writes a batch's values, of which the earliest step goes to {@code step}. */
    void put(Vector values, Box part, long step, Scratch scratch) {
        Vector flat = Broadcast.flat(values, part, axes, scratch);
        int count = part.lanes(axes);
        if (layout == Layout.TEXT) {
            flat = new Vector(
                    layout,
                    scratch.allocate((long) count * layout.width())
                            .copyFrom(flat.slice(0, count).data()),
                    null,
                    AxisSet.ROWS);
            Lanes.ownStrings(flat, 0, count, strings);
        }
        StridedCopy copy = new StridedCopy(part, axes, part.strides(axes), order.strides());
        long corner = order.lane(part, step) + order.corner(part);
        copy.run(flat.data(), 0, data.segment(), corner, layout.width());
        MemorySegment valid = flat.validity();
        if (valid != null && validity == null) {
            validity = memory.allocate(lanes);
            validity.segment().fill(Truth.TRUE);
        }
        if (validity != null) {
            copy.run(
                    valid == null ? scratch.allocate(count).fill(Truth.TRUE) : valid, 0, validity.segment(), corner, 1);
        }
    }

    /** Makes steps harmless to read, and false as a mask, where no batch will come for them. */
    void clear(long step, long steps) {
        long bytes = order.stepLanes() * layout.width();
        data.segment().asSlice(step * bytes, steps * bytes).fill((byte) 0);
    }

    /** Moves some steps to the front, and forgets the others. */
    void keep(long step, long steps) {
        long from = step * order.stepLanes();
        long count = steps * order.stepLanes();
        MemorySegment.copy(data.segment(), from * layout.width(), data.segment(), 0, count * layout.width());
        if (validity != null) {
            MemorySegment.copy(validity.segment(), from, validity.segment(), 0, count);
        }
        Scratch old = strings;
        strings = new Scratch(memory);
        Lanes.ownStrings(all(), 0, order.stepLanes() == 0 ? lanes : count, strings);
        old.close();
    }

    Vector all() {
        return new Vector(layout, data.segment(), validity == null ? null : validity.segment(), AxisSet.ROWS);
    }

    /** Step by step. The part must be one step of a strip, or whole steps of the tile, so that its lanes adjoin. */
    Vector get(Box part, long step) {
        return all().slice(order.lane(part, step), part.cells(axes)).over(axes.intersect(part.varying()));
    }

    @Override
    public void close() {
        data.close();
        if (validity != null) {
            validity.close();
        }
        strings.close();
    }
}

package dev.ravelsql.exec.window.grid;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.Lanes;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.exec.window.FrameAggregate;
import dev.ravelsql.exec.window.SlidingAggregate;
import dev.ravelsql.exec.window.Steps;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some adjoining cells of a tile, few enough for their states to stay in the CPU's cache, followed step by step. */
final class Strip implements AutoCloseable {
    private final LinePlan plan;
    private final Line line;
    private final Slab slab;
    private final Box cells;
    private final int width;
    private final MemoryAccount memory;
    private final IdentityHashMap<LineCall.Frame, FrameAggregate> aggregates = new IdentityHashMap<>();

    /** @param cells one step long */
    Strip(LinePlan plan, Slab slab, Box cells, MemoryAccount memory) {
        this.plan = plan;
        this.line = plan.line();
        this.slab = slab;
        this.cells = cells;
        this.width = (int) cells.cells();
        this.memory = memory;
    }

    /** How many of the steps from this one on can go in one batch, in which a shift is all in or all off the line. */
    long stepsPerBatch(long step, int lanes) {
        long steps = width == stepLanes() ? lanes / width : 1;
        for (LineCall call : plan.calls()) {
            if (call instanceof LineCall.Shift shift) {
                long toEdge = (shift.offset() < 0 ? 0 : line.steps()) - shift.offset() - step;
                steps = toEdge > 0 ? Math.min(steps, toEdge) : steps;
            }
        }
        return steps;
    }

    /** Null if none of the cells is a row. */
    @Nullable
    Batch compute(long step, long steps, Scratch scratch) {
        Box box = cells.with(line.axis(), line.flip(step, steps), steps);
        List<Vector> columns = new ArrayList<>();
        for (int column = 0; column < plan.inputColumns(); column++) {
            columns.add(slab.get(column, box, step));
        }
        for (LineCall call : plan.calls()) {
            columns.add(
                    switch (call) {
                        case LineCall.Place _ -> places(box, step, scratch);
                        case LineCall.Shift(long offset, int value, int otherwise) ->
                            step + offset >= 0 && step + offset < line.steps()
                                    ? slab.get(value, box, step + offset)
                                    : slab.get(otherwise, box, step);
                        case LineCall.Frame frame -> aggregate(frame, box, step, scratch);
                    });
        }
        columns.replaceAll(column -> StepOrder.toRowMajor(column, line, box, scratch));
        if (plan.rowMask().isEmpty()) {
            return new Batch(box, columns, null);
        }
        Vector mask = StepOrder.toRowMajor(slab.get(plan.rowMask().getAsInt(), box, step), line, box, scratch);
        return Masks.any(mask, box) ? new Batch(box, columns, Masks.all(mask, box) ? null : mask) : null;
    }

    private Vector places(Box box, long step, Scratch scratch) {
        AxisSet axes = AxisSet.of(line.axis()).intersect(box.varying());
        Vector places =
                Vector.allocate(Layout.LONG, axes, box.cells(axes), scratch).withoutValidity();
        for (long lane = 0; lane < box.cells(axes); lane++) {
            places.setLong(lane, step + lane + 1);
        }
        return places;
    }

    private Vector aggregate(LineCall.Frame frame, Box box, long firstStep, Scratch scratch) {
        FrameAggregate aggregate = aggregates.computeIfAbsent(
                frame,
                _ -> new SlidingAggregate(frame.function().accumulator(), width, () -> new SlabSteps(frame), memory));
        Layout layout = frame.function().signature().result().layout();
        Vector result = Vector.allocate(layout, AxisSet.ROWS, box.cells(), scratch);
        long step = firstStep;
        for (int lane = 0; lane < box.cells(); lane += width, step++) {
            long start = frame.running() ? 0 : Math.max(0, step + frame.first());
            aggregate.answer(start, Math.min(line.steps(), step + frame.last() + 1), result, lane);
            Lanes.ownStrings(result, lane, width, scratch);
        }
        return result.over(box.varying());
    }

    private long stepLanes() {
        return slab.tile().cells() / slab.tile().extent(line.axis());
    }

    @Override
    public void close() {
        aggregates.values().forEach(FrameAggregate::close);
    }

    private final class SlabSteps implements Steps {
        private final LineCall.Frame frame;
        private final long stepLanes = stepLanes();
        private final long firstLane = new StepOrder(line, slab.tile(), AxisSet.all(cells.rank())).lane(cells, 0);
        private List<Vector> arguments = List.of();
        private @Nullable MemorySegment mask;
        private long seenEnd = -1;

        SlabSteps(LineCall.Frame frame) {
            this.frame = frame;
        }

        @Override
        public void read(long from, long to, Visitor visitor) {
            if (seenEnd != slab.end()) {
                // A column gets its validity when its first NULL comes.
                arguments = frame.arguments().stream().map(slab::all).toList();
                mask = frame.mask().isPresent()
                        ? slab.all(frame.mask().getAsInt()).data()
                        : null;
                seenEnd = slab.end();
            }
            for (long step = from; step < to; step++) {
                visitor.visit(arguments, mask, (int) (firstLane + (step - slab.first()) * stepLanes), width);
            }
        }

        @Override
        public void close() {}
    }
}

package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.hash.GroupTable;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.GrowingBuffer;
import dev.ravelsql.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Feeds an {@link Accumulator}, cutting each batch into the longest runs that its shapes allow. */
final class PlainState implements CallState, Accumulator.States {
    /** Below this many lanes, a bulk call costs more than it saves. */
    private static final int SHORTEST_RUN = 16;

    private final Accumulator accumulator;
    private final Layout result;
    private final GrowingBuffer[] fields;
    private final Scratch heap;

    PlainState(AggregateFunction function, MemoryAccount memory) {
        accumulator = function.accumulator();
        result = function.signature().result().layout();
        fields = Stream.generate(() -> new GrowingBuffer(memory))
                .limit(accumulator.fields())
                .toArray(GrowingBuffer[]::new);
        heap = new Scratch(memory);
    }

    @Override
    public MemorySegment field(int index) {
        return fields[index].segment();
    }

    @Override
    public Scratch heap() {
        return heap;
    }

    @Override
    public void reserve(int groups) {
        for (GrowingBuffer field : fields) {
            field.reserveZeroed((long) groups * Long.BYTES);
        }
    }

    @Override
    public void add(Box box, GroupNumbers groups, List<Vector> arguments, @Nullable Vector mask, Scratch scratch) {
        AxisSet valueAxes = groups.axes().union(Broadcast.axesOf(arguments, box));
        AxisSet axes = mask == null ? valueAxes : valueAxes.union(Broadcast.axesOf(mask, box));
        MemorySegment set =
                mask == null ? null : Broadcast.flat(mask, box, axes, scratch).data();
        long repeats = box.cells() / box.cells(axes);
        AxisSet counted = after(valueAxes, axes);
        if (repeats > 1 || box.cells(counted) >= SHORTEST_RUN) {
            AxisSet outer = axes.minus(counted);
            List<Vector> values = Broadcast.flat(arguments, box, outer, scratch);
            addCounted(
                    numbers(groups, box, outer, scratch), box.lanes(outer), values, set, box.lanes(counted), repeats);
            return;
        }
        List<Vector> values = Broadcast.flat(arguments, box, axes, scratch);
        AxisSet inOneGroup = after(groups.axes(), axes);
        int lanes = box.lanes(axes);
        if (box.cells(inOneGroup) >= SHORTEST_RUN) {
            addRuns(numbers(groups, box, axes.minus(inOneGroup), scratch), values, set, lanes, box.lanes(inOneGroup));
        } else if (groups.consecutive() && inOneGroup.isEmpty() && box.extent(axes.last()) >= SHORTEST_RUN) {
            addAcross(numbers(groups, box, axes, scratch), values, set, lanes, (int) box.extent(axes.last()));
        } else {
            accumulator.addToAny(this, numbers(groups, box, axes, scratch), values, set, lanes);
        }
    }

    /** Those of {@code axes} that lie inside all of {@code outer}. */
    private static AxisSet after(AxisSet outer, AxisSet axes) {
        return axes.minus(AxisSet.all(outer.last() + 1));
    }

    private static MemorySegment numbers(GroupNumbers groups, Box box, AxisSet axes, Scratch scratch) {
        return Broadcast.lanes(groups.numbers(), Integer.BYTES, groups.axes(), box, axes, scratch);
    }

    /** Each value stands for a run of the mask, and each cell of that for {@code repeats} rows. */
    private void addCounted(
            MemorySegment groups, int lanes, List<Vector> values, @Nullable MemorySegment mask, int run, long repeats) {
        for (int lane = 0; lane < lanes; lane++) {
            int rows = mask == null ? run : Kernels.SELECT.countSet(mask, (long) lane * run, run);
            if (rows > 0) {
                accumulator.add(this, groups.getAtIndex(JAVA_INT, lane), values, lane, rows * repeats);
            }
        }
    }

    private void addRuns(MemorySegment groups, List<Vector> values, @Nullable MemorySegment mask, int lanes, int run) {
        for (int from = 0, index = 0; from < lanes; from += run, index++) {
            int group = groups.getAtIndex(JAVA_INT, index);
            if (group != GroupTable.NO_GROUP) {
                accumulator.addToOne(this, group, values, mask, from, run);
            }
        }
    }

    private void addAcross(
            MemorySegment groups, List<Vector> values, @Nullable MemorySegment mask, int lanes, int run) {
        for (int from = 0; from < lanes; from += run) {
            accumulator.addToEach(this, groups.getAtIndex(JAVA_INT, from), values, mask, from, run);
        }
    }

    @Override
    public void absorb(CallState other, MemorySegment numbers, int count, Scratch scratch) {
        PlainState from = (PlainState) other;
        for (int group = 0; group < count; group++) {
            accumulator.merge(this, numbers.getAtIndex(JAVA_INT, group), from, group);
        }
    }

    @Override
    public void seal(Scratch scratch) {}

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        Vector answers = Vector.allocate(result, AxisSet.ROWS, count, scratch);
        for (int lane = 0; lane < count; lane++) {
            accumulator.finish(this, from + lane, answers, lane);
        }
        return answers;
    }

    @Override
    public void close() {
        Stream.of(fields).forEach(GrowingBuffer::close);
        heap.close();
    }
}

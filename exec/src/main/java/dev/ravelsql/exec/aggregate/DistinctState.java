package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.hash.GroupTable;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An aggregate with DISTINCT: collects each group's distinct arguments, and accumulates them at the end. */
final class DistinctState implements CallState {
    /** Rows of a group's number, then the arguments. */
    private final GroupTable seen;

    private final PlainState totals;

    DistinctState(AggregateFunction function, MemoryAccount memory) {
        Stream<Layout> arguments = function.signature().parameters().stream().map(DataType::layout);
        seen = new GroupTable(Stream.concat(Stream.of(Layout.LONG), arguments).toList(), memory);
        totals = new PlainState(function, memory);
    }

    @Override
    public void reserve(int groups) {
        totals.reserve(groups);
    }

    @Override
    public void add(Box box, GroupNumbers groups, List<Vector> arguments, @Nullable Vector mask, Scratch scratch) {
        AxisSet axes = groups.axes().union(Broadcast.axesOf(arguments, box));
        MemorySegment numbers = Broadcast.lanes(groups.numbers(), Integer.BYTES, groups.axes(), box, axes, scratch);
        MemorySegment rows = mask == null ? null : Masks.anyOver(mask, axes, box, scratch);
        remember(numbers, Broadcast.flat(arguments, box, axes, scratch), rows, box.lanes(axes), scratch);
    }

    private void remember(
            MemorySegment groups, List<Vector> arguments, @Nullable MemorySegment mask, int count, Scratch scratch) {
        Vector numbers = new Vector(Layout.LONG, scratch.allocate((long) count * Long.BYTES), null, AxisSet.ROWS);
        for (int lane = 0; lane < count; lane++) {
            numbers.setLong(lane, groups.getAtIndex(JAVA_INT, lane));
        }
        seen.number(Stream.concat(Stream.of(numbers), arguments.stream()).toList(), mask, count, scratch);
    }

    @Override
    public void absorb(CallState other, MemorySegment numbers, int count, Scratch scratch) {
        ((DistinctState) other).replay(scratch, (groups, arguments, rows) -> {
            MemorySegment ours = scratch.allocate((long) rows * Integer.BYTES);
            Kernels.SELECT.gather(Integer.BYTES, numbers, groups, ours, rows);
            remember(ours, arguments, null, rows, scratch);
        });
    }

    @Override
    public void seal(Scratch scratch) {
        replay(
                scratch,
                (groups, arguments, rows) -> totals.add(
                        Box.ofRows(rows), new GroupNumbers(groups, AxisSet.ROWS, false), arguments, null, scratch));
    }

    @FunctionalInterface
    private interface Replay {
        void accept(MemorySegment groups, List<Vector> arguments, int rows);
    }

    private void replay(Scratch scratch, Replay replay) {
        for (int from = 0; from < seen.size(); from += Batch.MAX_LANES) {
            scratch.reset();
            int rows = Math.min(Batch.MAX_LANES, seen.size() - from);
            List<Vector> columns = seen.keys().slice(from, rows).columns();
            MemorySegment groups = scratch.allocate((long) rows * Integer.BYTES);
            for (int row = 0; row < rows; row++) {
                groups.setAtIndex(JAVA_INT, row, (int) columns.getFirst().getLong(row));
            }
            replay.accept(groups, columns.subList(1, columns.size()), rows);
        }
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        return totals.finish(from, count, scratch);
    }

    @Override
    public void close() {
        seen.close();
        totals.close();
    }
}

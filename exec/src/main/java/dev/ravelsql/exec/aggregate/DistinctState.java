package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.hash.GroupTable;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.Masks;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate with DISTINCT: collects each group's distinct arguments, and accumulates them at the end. A table that
 * outgrows its budget goes to disk and starts afresh, so the end must weed out what was met in two tables.
 */
final class DistinctState implements CallState {
    private final List<Layout> layouts;
    private final boolean ordered;
    private final long budget;
    private final QueryContext context;
    private final GroupedRows spilled;
    private final CallState totals;

    /** Rows of a group's number, then the arguments. */
    private GroupTable seen;

    DistinctState(AggregateFunction function, long budget, QueryContext context) {
        this.layouts = GroupedRows.layouts(function.signature().parameters());
        this.ordered = function.accumulator().isOrdered();
        this.budget = budget;
        this.context = context;
        this.spilled = new GroupedRows(layouts, context);
        this.totals = CallState.of(function, false, budget, context);
        this.seen = new GroupTable(layouts, context.memory());
    }

    @Override
    public void reserve(int groups) {
        totals.reserve(groups);
    }

    @Override
    public long bytes() {
        return totals.bytes();
    }

    @Override
    public void add(Box box, GroupNumbers groups, List<Vector> arguments, @Nullable Vector mask, Scratch scratch) {
        AxisSet axes = groups.axes().union(Broadcast.axesOf(arguments, box));
        MemorySegment rows = mask == null ? null : Masks.anyOver(mask, axes, box, scratch);
        int count = box.lanes(axes);
        remember(
                GroupedRows.columns(
                        groups.flat(box, axes, scratch), Broadcast.flat(arguments, box, axes, scratch), count, scratch),
                rows,
                count,
                scratch);
    }

    private void remember(List<Vector> columns, @Nullable MemorySegment mask, int count, Scratch scratch) {
        if (seen.bytes() > budget) {
            spill();
        }
        seen.number(columns, mask, count, scratch);
    }

    private void spill() {
        replay(seen, (columns, count, _) -> spilled.append(columns, count));
        seen.close();
        seen = new GroupTable(layouts, context.memory());
    }

    @Override
    public void absorb(CallState other, @Nullable MemorySegment numbers, int groups) {
        DistinctState from = (DistinctState) other;
        replay(
                from.seen,
                (columns, count, scratch) ->
                        remember(GroupedRows.renumbered(columns, numbers, count, scratch), null, count, scratch));
        from.spilled.forEach((columns, count, scratch) ->
                spilled.append(GroupedRows.renumbered(columns, numbers, count, scratch), count));
    }

    @Override
    public void seal(int groups) {
        if (spilled.rows() == 0) {
            replay(seen, this::accumulate);
        } else {
            spill();
            weed(spilled, true);
        }
        seen.close();
        spilled.close();
        totals.seal(groups);
    }

    private void weed(GroupedRows rows, boolean splittable) {
        long room = context.operatorBudget() / Aggregation.GROWTH;
        try (GroupTable table = new GroupTable(layouts, context.memory())) {
            if (rows.forEachWhile(
                    () -> !splittable || table.size() <= 1 || table.bytes() <= room,
                    (columns, count, scratch) -> table.number(columns, null, count, scratch))) {
                replay(table, this::accumulate);
                return;
            }
        }
        // Values that are taken in order must stay with their group.
        long count = rows.rows();
        rows.split(ordered ? 1 : layouts.size(), part -> weed(part, !ordered || part.rows() < count));
    }

    private void accumulate(List<Vector> columns, int count, Scratch scratch) {
        GroupNumbers groups = GroupNumbers.ofRows(GroupedRows.groups(columns, null, count, scratch));
        totals.add(Box.ofRows(count), groups, GroupedRows.arguments(columns), null, scratch);
    }

    private void replay(GroupTable table, GroupedRows.Action action) {
        try (Scratch scratch = new Scratch(context.memory())) {
            GroupRanges.forEach(table.size(), context.withAtMostThreads(1), (from, count) -> {
                scratch.reset();
                action.accept(table.keys().slice(from, count).columns(), count, scratch);
            });
        }
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        return totals.finish(from, count, scratch);
    }

    @Override
    public void close() {
        seen.close();
        spilled.close();
        totals.close();
    }
}

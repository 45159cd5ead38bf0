package dev.ravelsql.exec.scan;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.spi.Cancellation;
import dev.ravelsql.core.spi.Column;
import dev.ravelsql.core.spi.GridTable;
import dev.ravelsql.core.spi.ReadContext;
import dev.ravelsql.core.spi.ReadCounters;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/** One query's access to one table: the coordinates that its scans share, and the count of what they read. */
public final class GridReader implements AutoCloseable {
    private final GridTable table;
    private final QueryContext context;
    private final Cancellation fetches = new Cancellation();
    private final Cancellation.Registration followingQuery;
    private final Map<Integer, SharedColumn> coordinates = new HashMap<>();
    private final Tally variableTally = new Tally(new LongAdder(), new ReadCounters());
    private final Tally coordinateTally = new Tally(new LongAdder(), new ReadCounters());

    /** What was read of some columns. */
    record Tally(LongAdder chunks, ReadCounters bytes) {}

    public GridReader(GridTable table, QueryContext context) {
        this.table = table;
        this.context = context;
        this.followingQuery = context.read().cancellation().onCancel(fetches::cancel);
    }

    public GridTable table() {
        return table;
    }

    /** The selected cells, as batches of the table's columns that {@code columns} name. */
    public Pipeline scan(List<Integer> columns, Selection selection, Demand demand) {
        return new ScanPipeline(this, columns, selection, demand, context);
    }

    /** As {@link #scan}, but along only some axes, which hold all the columns. Each other axis is one cell long. */
    public Pipeline scanAxes(AxisSet axes, List<Integer> columns, Selection selection, Demand demand) {
        Selection line = selection;
        for (int axis : AxisSet.all(selection.rank()).minus(axes).toArray()) {
            line = line.with(axis, IndexRanges.of(0, 1));
        }
        return scan(columns, line, demand);
    }

    SharedColumn coordinate(int index) {
        return coordinates.computeIfAbsent(index, _ -> {
            Column column = table.columns().get(index);
            Selection all = table.allCells().project(column.axes());
            long budget = context.memory().limit() / 16;
            return new SharedColumn(
                    column, all, readContext(fetches, coordinateTally), budget, coordinateTally.chunks());
        });
    }

    ReadContext readContext(Cancellation cancellation, Tally tally) {
        return new ReadContext(
                context.memory(), cancellation, tally.bytes(), context.read().codecs());
    }

    Tally variableTally() {
        return variableTally;
    }

    Tally coordinateTally() {
        return coordinateTally;
    }

    @Override
    public void close() {
        fetches.cancel();
        followingQuery.close();
        coordinates.values().forEach(SharedColumn::close);
        coordinates.clear();
    }
}

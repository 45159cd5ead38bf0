package dev.ravelsql.exec.scan;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.spi.Column;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.FilterOperator;
import dev.ravelsql.exec.pipeline.FlattenOperator;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Scan;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Scan} in one execution: its axis predicates resolved into cells, and what it has opened to read them. */
public final class SelectedGrid implements AutoCloseable {
    private final Scan scan;
    private final List<Expr> hints;
    private final QueryContext context;
    private final GridReader reader;
    private AxisSelector.@Nullable Result selected;

    /** The hints name the columns of the scan. Those on the coordinates of one axis narrow it further. */
    public SelectedGrid(Scan scan, List<Expr> hints, QueryContext context) {
        this.scan = scan;
        this.hints = hints;
        this.context = context;
        this.reader = new GridReader(scan.table(), context);
    }

    public GridReader reader() {
        return reader;
    }

    public Selection selection() {
        return selected().selection();
    }

    /** Whether every selected cell meets the axis predicates. */
    public boolean isExact() {
        return selected().undecided().isEmpty();
    }

    /** Expressions of the scan's columns, rewritten to name the table's. */
    public List<Expr> overTable(List<Expr> expressions) {
        return expressions.stream()
                .map(expression -> expression.renumberColumns(scan.columns()::get))
                .toList();
    }

    /** The scan's rows that meet some more conditions on its columns. */
    public Pipeline read(List<Expr> filter, Demand demand) {
        List<Expr> undecided = selected().undecided();
        List<Integer> columns = new ArrayList<>(scan.columns());
        undecided.stream()
                .flatMapToInt(Expr::columns)
                .distinct()
                .filter(column -> !scan.columns().contains(column))
                .forEach(columns::add);
        List<Expr> conditions = new ArrayList<>(filter);
        undecided.forEach(condition -> conditions.add(condition.renumberColumns(columns::indexOf)));

        Demand filtered = conditions.isEmpty() ? demand : demand.belowFilter(conditions);
        Pipeline cells = reader.scan(columns, selection(), scan.flatten() ? filtered.ofEveryCell() : filtered);
        Pipeline rows = scan.flatten() ? cells.through(cursor -> new FlattenOperator(cursor, context.memory())) : cells;
        return conditions.isEmpty()
                ? rows
                : rows.through(cursor ->
                        new FilterOperator(cursor, conditions, scan.columns().size(), context.memory()));
    }

    public List<String> describePlan() {
        return ScanReport.planned(reader, scan.columns(), selection());
    }

    public List<String> describeRun() {
        return ScanReport.actual(reader, selection());
    }

    private AxisSelector.Result selected() {
        if (selected == null) {
            List<Expr> narrowing = scan.flatten()
                    ? List.of()
                    : overTable(hints).stream().filter(this::isOnOneAxis).toList();
            selected = AxisSelector.select(reader, scan.axisPredicates(), narrowing, context);
        }
        return selected;
    }

    private boolean isOnOneAxis(Expr condition) {
        List<Column> columns =
                condition.columns().mapToObj(scan.table().columns()::get).toList();
        return columns.stream().noneMatch(column -> column.role() == Column.Role.VARIABLE)
                && columns.stream()
                                .map(Column::axes)
                                .reduce(AxisSet.NONE, AxisSet::union)
                                .size()
                        == 1;
    }

    @Override
    public void close() {
        reader.close();
    }
}

package dev.ravelsql.exec.scan;

import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.pipeline.Cursor;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.FilterOperator;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.ProjectOperator;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline whose batches are boxes of one selected grid, with what is known of how its rows come from that grid's
 * table. Every grid rule starts here: it asks what a column is in terms of the table, and may read the grid another way.
 */
public final class GridPipeline implements Pipeline {
    private static final int LARGEST_DEFINITION = 10_000;

    private final Pipeline batches;
    private final SelectedGrid grid;
    private final List<Optional<Expr>> columns;
    /** Null once something other than these conditions, such as a join, decides which cells are rows. */
    private final @Nullable List<Expr> conditions;

    GridPipeline(Pipeline batches, SelectedGrid grid, List<Optional<Expr>> columns, @Nullable List<Expr> conditions) {
        this.batches = batches;
        this.grid = grid;
        this.columns = columns;
        this.conditions = conditions;
    }

    public SelectedGrid grid() {
        return grid;
    }

    /** Whether some selected cells may not be rows. */
    public boolean isFiltered() {
        return conditions == null || !conditions.isEmpty() || grid.skipsCells();
    }

    /** Expressions of this pipeline's columns, rewritten to name the table's, if they are all functions of those. */
    public Optional<List<Expr>> overTable(List<Expr> expressions) {
        List<Expr> defined = new ArrayList<>(expressions.size());
        expressions.forEach(expression -> define(expression).ifPresent(defined::add));
        return defined.size() == expressions.size() ? Optional.of(defined) : Optional.empty();
    }

    /** As {@link #overTable}, if they use only coordinates. */
    public Optional<List<Expr>> overCoordinates(List<Expr> expressions) {
        return overTable(expressions).filter(defined -> defined.stream().allMatch(grid.reader()::isOfCoordinates));
    }

    private Optional<Expr> define(Expr expression) {
        if (!expression.isDeterministic()
                || expression.contains(node -> node instanceof Expr.ColumnRef used
                        && columns.get(used.index()).isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(expression.replaceColumns(
                        column -> columns.get(column.index()).orElseThrow()))
                .filter(defined -> Demand.hasAtMost(defined, LARGEST_DEFINITION));
    }

    /** The same rows as a function of the table alone, which can be read by any box; empty after a join or random(). The pipeline must stay open while it is read. */
    public Optional<GridView> view() {
        List<Expr> defined = new ArrayList<>(columns.size());
        columns.forEach(column -> column.ifPresent(defined::add));
        return conditions == null || defined.size() < columns.size()
                ? Optional.empty()
                : Optional.of(new GridView(grid, conditions, defined));
    }

    /** Wraps {@code input} in something that changes no batch. */
    public static Pipeline observe(Pipeline input, UnaryOperator<Cursor> observer) {
        Pipeline observed = input.through(observer);
        return input instanceof GridPipeline grid
                ? new GridPipeline(observed, grid.grid, grid.columns, grid.conditions)
                : observed;
    }

    public static Pipeline filter(Pipeline input, List<Expr> more, int width, MemoryAccount memory) {
        Pipeline filtered = input.through(cursor -> new FilterOperator(cursor, more, width, memory));
        return input instanceof GridPipeline grid
                ? new GridPipeline(filtered, grid.grid, grid.columns, grid.conditionsWith(more))
                : filtered;
    }

    public static Pipeline project(Pipeline input, List<Expr> expressions, MemoryAccount memory) {
        Pipeline projected = input.through(cursor -> new ProjectOperator(cursor, expressions, memory));
        return input instanceof GridPipeline grid
                ? new GridPipeline(
                        projected,
                        grid.grid,
                        expressions.stream().map(grid::define).toList(),
                        grid.conditions)
                : projected;
    }

    /** After an operator that keeps boxes and these columns, but may mask cells and put unknown columns around them. */
    public GridPipeline extended(Pipeline output, int columnsBefore, int columnsAfter) {
        List<Optional<Expr>> all = new ArrayList<>(Collections.nCopies(columnsBefore, Optional.empty()));
        all.addAll(columns);
        all.addAll(Collections.nCopies(columnsAfter, Optional.empty()));
        return new GridPipeline(output, grid, all, null);
    }

    @Nullable
    List<Expr> conditionsWith(List<Expr> more) {
        List<Expr> known = conditions;
        return known == null
                ? null
                : overTable(more)
                        .map(defined -> PlanBuilder.concat(known, defined))
                        .orElse(null);
    }

    /** The same batches, once they are known to meet more conditions. */
    GridPipeline meeting(List<Expr> more) {
        return new GridPipeline(batches, grid, columns, conditionsWith(more));
    }

    @Override
    public Pipeline andThenClose(Runnable release) {
        return new GridPipeline(batches.andThenClose(release), grid, columns, conditions);
    }

    @Override
    public int parallelism() {
        return batches.parallelism();
    }

    @Override
    public Cursor open() {
        return batches.open();
    }

    @Override
    public void close() {
        batches.close();
    }
}

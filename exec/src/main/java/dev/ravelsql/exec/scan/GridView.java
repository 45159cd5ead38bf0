package dev.ravelsql.exec.scan;

import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows of a selected grid that meet some conditions, with computed columns. All expressions name the table's columns.
 */
public record GridView(SelectedGrid grid, List<Expr> conditions, List<Expr> columns) {
    /** The table's columns that it needs. */
    public List<Integer> sources() {
        return Stream.concat(conditions.stream(), columns.stream())
                .flatMapToInt(Expr::columns)
                .distinct()
                .boxed()
                .toList();
    }

    /** Its rows among some of the grid's cells. Boxes count from the first of those cells. */
    public Pipeline read(Selection cells, Demand demand, MemoryAccount memory) {
        List<Integer> sources = sources();
        List<Expr> outputs = columns.stream()
                .map(column -> column.renumberColumns(sources::indexOf))
                .toList();
        return GridPipeline.project(
                grid.read(sources, conditions, List.of(), cells, demand.belowProject(outputs)), outputs, memory);
    }
}

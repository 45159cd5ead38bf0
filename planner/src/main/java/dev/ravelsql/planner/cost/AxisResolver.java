package dev.ravelsql.planner.cost;

import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.spi.GridTable;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;

/** Resolves a scan's axis predicates ahead of its run, so that a grid's rows are counted rather than guessed. */
@FunctionalInterface
public interface AxisResolver {
    /** The predicates have no parameters. This may read coordinates. */
    Selection select(GridTable table, List<Expr> axisPredicates);
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.GridShape;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Window;
import java.util.Optional;

/**
 * Where each partition is a line of cells along one axis of a grid, in the order of that axis, the rows need no sort:
 * a shift or a running state follows many lines at once.
 */
final class WindowAlongAxis implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Window window)
                || window.method() == Window.Method.ALONG_AXIS
                || window.order().isEmpty()
                || !window.calls().stream().allMatch(WindowAlongAxis::movesInStep)) {
            return Optional.empty();
        }
        return GridShape.of(window.input())
                .filter(grid -> grid.readableByBox() && partitionsAreLines(window, grid))
                .map(_ -> window.by(Window.Method.ALONG_AXIS));
    }

    private static boolean partitionsAreLines(Window window, GridShape grid) {
        AxisSet along =
                grid.coordinates().get(window.order().getFirst().column()).orElse(AxisSet.NONE);
        AxisSet toldApart = along;
        for (int column : window.partition()) {
            AxisSet axes = grid.coordinates().get(column).orElse(along);
            if (axes.overlaps(along)) {
                return false;
            }
            toldApart = axes.size() == 1 ? toldApart.union(axes) : toldApart;
        }
        return along.size() == 1 && toldApart.containsAll(grid.longAxes());
    }

    /** Whether all lines read the same steps, whatever their values, and keep states of a fixed size. */
    private static boolean movesInStep(Window.Call call) {
        return switch (call.function()) {
            case WindowFunction.OfFrame(AggregateFunction aggregate) ->
                !call.distinct() && !aggregate.accumulator().grows();
            case WindowFunction.OfPlace place ->
                switch (place.kind()) {
                    case ROW_NUMBER, RANK, DENSE_RANK -> true;
                    case LAG, LEAD ->
                        !call.ignoreNulls()
                                && (call.arguments().size() == 1
                                        || call.arguments().get(1) instanceof Expr.Constant(Value.Int _, var _));
                    case PERCENT_RANK, CUME_DIST, NTILE, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> false;
                };
        };
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.GridShape;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * An aggregate over whole partitions is a GROUP BY joined back to the rows. Where coordinates of a grid make the
 * partitions, that is a dense aggregate and an aligned join, which read the grid twice but neither sort nor hold it.
 */
final class JoinWholePartitions implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Window window) || !window.order().isEmpty() || !isPartitionedByCoordinates(window)) {
            return Optional.empty();
        }
        List<Aggregate.Call> calls = new ArrayList<>();
        for (Window.Call call : window.calls()) {
            if (!(call.function() instanceof WindowFunction.OfFrame(AggregateFunction function))
                    || !window.isWholePartition(call.frame())) {
                return Optional.empty();
            }
            calls.add(new Aggregate.Call(function, call.arguments(), call.distinct(), call.filter()));
        }
        List<Field> fields = window.input().fields();
        List<Expr> keys = new ArrayList<>();
        List<Join.Key> pairs = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int column : window.partition()) {
            Field field = fields.get(column);
            keys.add(new Expr.ColumnRef(column, field.type()));
            pairs.add(new Join.Key(keys.getLast(), new Expr.ColumnRef(pairs.size(), field.type()), true));
            names.add(field.name());
        }
        names.addAll(window.names());
        Aggregate groups = new Aggregate(window.input(), keys, calls, Aggregate.Grouping.HASHED, names);
        Join join = new Join(window.input(), groups, Join.Kind.INNER, pairs, List.of(), Join.Side.RIGHT);
        IntStream kept = IntStream.range(0, fields.size() + names.size())
                .filter(column -> column < fields.size() || column >= fields.size() + keys.size());
        return Optional.of(Project.picking(join, kept.boxed().toList()));
    }

    private static boolean isPartitionedByCoordinates(Window window) {
        return GridShape.of(window.input())
                .filter(grid -> grid.readableByBox()
                        && window.partition().stream()
                                .allMatch(
                                        column -> grid.coordinates().get(column).isPresent()))
                .isPresent();
    }
}

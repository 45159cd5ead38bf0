package dev.ravelsql.planner.bind;

import dev.ravelsql.planner.explain.ExpressionPrinter;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Restates expressions over an {@link Aggregate}'s input as expressions over its result. */
final class Groups {
    private final Map<Expr, Integer> keys = new LinkedHashMap<>();
    private final int firstAggregate;

    /** Columns from {@code firstAggregate} on stand for the aggregate calls. */
    Groups(List<Expr> keys, int firstAggregate) {
        keys.forEach(key -> this.keys.putIfAbsent(key, this.keys.size()));
        this.firstAggregate = firstAggregate;
    }

    List<Expr> keys() {
        return List.copyOf(keys.keySet());
    }

    /** Reports to {@code ungrouped} each column that has no one value in a group. */
    Expr restate(Expr expression, Consumer<Expr.ColumnRef> ungrouped) {
        Integer key = expression instanceof Expr.Constant ? null : keys.get(expression);
        if (key != null) {
            return new Expr.ColumnRef(key, expression.type());
        }
        if (expression instanceof Expr.ColumnRef column) {
            if (column.index() >= firstAggregate) {
                return new Expr.ColumnRef(keys.size() + column.index() - firstAggregate, column.type());
            }
            ungrouped.accept(column);
        }
        return expression.mapChildren(child -> restate(child, ungrouped));
    }

    PlanNode aggregate(PlanNode input, List<Aggregate.Call> calls) {
        ExpressionPrinter printer = new ExpressionPrinter(input.fields());
        List<String> names = Stream.concat(
                        keys.keySet().stream().map(printer::label),
                        calls.stream().map(printer::label))
                .toList();
        return new Aggregate(input, keys(), calls, Aggregate.Grouping.HASHED, names);
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A function that never falls gives its extreme at its argument's extreme, so it can run once for each group instead of
 * once for each row: {@code max(sqrt(x))} is {@code sqrt(max(x))}. Only correctly rounded functions that cannot fail count.
 */
final class TakeExtremeFirst implements Rule {
    private final FunctionCatalog functions;

    TakeExtremeFirst(FunctionCatalog functions) {
        this.functions = functions;
    }

    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Aggregate aggregate)) {
            return Optional.empty();
        }
        for (int index = 0; index < aggregate.calls().size(); index++) {
            Aggregate.Call call = aggregate.calls().get(index);
            String name = call.function().signature().name();
            if ((name.equals("max") || name.equals("min"))
                    && call.arguments().getFirst() instanceof Expr.Call outer
                    && rises(outer, name.equals("max"))) {
                return Optional.of(moveOut(aggregate, index, outer));
            }
        }
        return Optional.empty();
    }

    /** Whether the result never falls as the first argument rises, and is NULL only at the end that is not wanted. */
    private static boolean rises(Expr.Call call, boolean towardsTop) {
        List<Expr> arguments = call.children();
        if (!call.type().isFloatingPoint()
                || arguments.isEmpty()
                || !arguments.getFirst().type().isFloatingPoint()) {
            return false;
        }
        double operand =
                arguments.size() == 2 && arguments.getLast() instanceof Expr.Constant(Value.Real(double value), var _)
                        ? value
                        : Double.NaN;
        return switch (call.function().signature().name()) {
            case "cast" -> call.type() == Primitive.DOUBLE;
            case "sqrt" -> towardsTop;
            case "+", "-" -> Double.isFinite(operand);
            case "*", "/" -> Double.isFinite(operand) && operand > 0;
            default -> false;
        };
    }

    private PlanNode moveOut(Aggregate aggregate, int index, Expr.Call outer) {
        Aggregate.Call call = aggregate.calls().get(index);
        Expr inner = outer.children().getFirst();
        AggregateFunction extreme =
                functions.aggregate(call.function().signature().name(), List.of(Argument.of(inner.type())));
        List<Aggregate.Call> calls = new ArrayList<>(aggregate.calls());
        calls.set(index, new Aggregate.Call(extreme, List.of(inner), call.distinct(), call.filter()));
        Aggregate first =
                new Aggregate(aggregate.input(), aggregate.keys(), calls, aggregate.grouping(), aggregate.names());
        List<Expr> outputs = new ArrayList<>();
        first.fields().forEach(field -> outputs.add(new Expr.ColumnRef(outputs.size(), field.type())));
        int column = aggregate.keys().size() + index;
        List<Expr> arguments = new ArrayList<>(outer.children());
        arguments.set(0, outputs.get(column));
        outputs.set(column, outer.withChildren(arguments));
        return new Project(first, outputs, aggregate.names());
    }
}

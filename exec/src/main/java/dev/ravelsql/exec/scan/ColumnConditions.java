package dev.ravelsql.exec.scan;

import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.spi.ColumnCondition;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.stream.Stream;

/** Finds, among a query's conditions, the simple ones that a source can skip rows by. */
public final class ColumnConditions {
    private ColumnConditions() {}

    /** Each is implied by one of the conditions. Columns keep the numbers that they have there. */
    public static List<ColumnCondition> impliedBy(List<Expr> conditions) {
        return conditions.stream().flatMap(ColumnConditions::impliedBy).toList();
    }

    private static Stream<ColumnCondition> impliedBy(Expr condition) {
        if (condition instanceof Expr.Logic(Expr.Connective connective, List<Expr> terms)
                && connective == Expr.Connective.AND) {
            return terms.stream().flatMap(ColumnConditions::impliedBy);
        }
        if (!(condition instanceof Expr.Call(ScalarFunction function, List<Expr> sides))
                || sides.size() < 2
                || !sides.stream()
                        .allMatch(side -> side.type().equals(sides.getFirst().type()))) {
            return Stream.empty();
        }
        String name = function.signature().name();
        boolean flipped = !name.equals("in") && sides.getFirst() instanceof Expr.Constant;
        List<Expr> ordered = flipped ? sides.reversed() : sides;
        List<Expr> others = ordered.subList(1, ordered.size());
        if (!(ordered.getFirst() instanceof Expr.ColumnRef(int column, var _))
                || !others.stream().allMatch(Expr.Constant.class::isInstance)) {
            return Stream.empty();
        }
        List<Value> values = others.stream()
                .map(other -> ((Expr.Constant) other).value())
                .filter(value -> !(value instanceof Value.Null))
                .toList();
        return switch (name) {
            case "=", "in" -> Stream.of(new ColumnCondition.OneOf(column, values));
            case "<", "<=", ">", ">=" -> {
                if (values.isEmpty()) {
                    yield Stream.of(new ColumnCondition.OneOf(column, values));
                }
                boolean strict = !name.endsWith("=");
                yield Stream.of(
                        name.startsWith(">") != flipped
                                ? new ColumnCondition.AtLeast(column, values.getFirst(), strict)
                                : new ColumnCondition.AtMost(column, values.getFirst(), strict));
            }
            default -> Stream.empty();
        };
    }
}

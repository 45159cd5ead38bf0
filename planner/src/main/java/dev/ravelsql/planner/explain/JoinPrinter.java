package dev.ravelsql.planner.explain;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.GridShape;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Writes the line of a join. In a key, the left input's expression comes first. */
final class JoinPrinter {
    private JoinPrinter() {}

    static String print(Join join) {
        boolean cross = join.kind() == Join.Kind.INNER
                && join.keys().isEmpty()
                && join.conditions().isEmpty();
        String conditions = join.conditions().isEmpty()
                ? ""
                : " where "
                        + new ExpressionPrinter(join.pairFields()).print(Expr.Connective.AND.join(join.conditions()));
        return "Join " + (cross ? "cross" : join.kind().name().toLowerCase(Locale.ROOT)) + keys(join, join.keys())
                + conditions + (GridShape.of(join).isPresent() ? ", aligned, gather " : ", build ")
                + join.build().name().toLowerCase(Locale.ROOT);
    }

    static String print(AsOfJoin join) {
        String operator = switch (join.inequality()) {
            case GREATER_OR_EQUAL -> ">=";
            case GREATER -> ">";
            case LESS_OR_EQUAL -> "<=";
            case LESS -> "<";
        };
        return "AsOfJoin " + (join.keepUnmatched() ? "left" : "inner") + keys(join, join.keys()) + " nearest "
                + comparison(join, join.nearest(), operator);
    }

    private static String keys(PlanNode join, List<Join.Key> keys) {
        return keys.isEmpty()
                ? ""
                : keys.stream()
                        .map(key -> comparison(join, key, key.nullsMatch() ? "IS NOT DISTINCT FROM" : "="))
                        .collect(Collectors.joining(", ", " on [", "]"));
    }

    private static String comparison(PlanNode join, Join.Key key, String operator) {
        return new ExpressionPrinter(join.inputs().getFirst().fields()).printOperand(key.left()) + " " + operator + " "
                + new ExpressionPrinter(join.inputs().getLast().fields()).printOperand(key.right());
    }
}

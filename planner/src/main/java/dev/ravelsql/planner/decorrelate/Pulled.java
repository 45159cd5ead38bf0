package dev.ravelsql.planner.decorrelate;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;

/**
 * A subquery in three parts: rows that don't depend on the outer row, conditions that pick the outer row's share of
 * them, and the subquery's columns. Only the last two use parameters.
 */
record Pulled(PlanNode rows, List<Expr> conditions, List<Expr> outputs) {
    /** Substituting can double an expression's size at each step, so it stops here. */
    private static final int MOST_SUBSTITUTED_NODES = 200;

    /** Whether expressions over the subquery's columns can be restated over its rows. */
    private boolean isSubstitutable() {
        return outputs.stream()
                .allMatch(output -> output.isDeterministic() && output.nodes().count() <= MOST_SUBSTITUTED_NODES);
    }

    Expr substitute(Expr expression) {
        return expression.replaceColumns(column -> outputs.get(column.index()));
    }

    List<Expr> substitute(List<Expr> expressions) {
        return expressions.stream().map(this::substitute).toList();
    }

    /** Whether the expressions stay small once substituted. */
    boolean admits(List<Expr> expressions) {
        return outputs.stream().allMatch(Expr.Leaf.class::isInstance)
                || (isSubstitutable()
                        && expressions.stream()
                                .allMatch(expression -> expression.nodes().count() <= MOST_SUBSTITUTED_NODES));
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A filter's conditions, parted into those that move below its input and those that stay. */
record PushedConditions(List<Expr> moved, List<Expr> kept) {
    /** A condition that can fail does not overtake one that stays, which may be what guards it. */
    static PushedConditions of(Filter filter, List<Expr> columns) {
        Definitions definitions = new Definitions(columns);
        List<Expr> moved = new ArrayList<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : filter.conditions()) {
            if (condition.isDeterministic()
                    && definitions.canCopyInto(condition)
                    && (kept.isEmpty() || Expressions.cannotFail(condition))) {
                moved.add(definitions.inline(condition));
            } else {
                kept.add(condition);
            }
        }
        return new PushedConditions(moved, kept);
    }

    /** Puts the moved conditions below a node with one input, and the rest above it. */
    Optional<PlanNode> around(PlanNode node) {
        if (moved.isEmpty()) {
            return Optional.empty();
        }
        PlanNode below = new Filter(node.inputs().getFirst(), moved);
        return Optional.of(Filter.over(node.withInputs(List.of(below)), kept));
    }
}

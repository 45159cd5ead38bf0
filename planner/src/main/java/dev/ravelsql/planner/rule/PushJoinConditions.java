package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A join's condition on one input filters that input, if its rows that match nothing are dropped anyway. */
final class PushJoinConditions implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Join join) || join.conditions().isEmpty()) {
            return Optional.empty();
        }
        int leftWidth = join.left().width();
        List<Expr> left = new ArrayList<>();
        List<Expr> right = new ArrayList<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : join.conditions()) {
            Reads reads = Reads.of(condition, leftWidth);
            if (reads == Reads.BOTH || !condition.isDeterministic()) {
                kept.add(condition);
            } else if (reads != Reads.RIGHT && join.dropsUnmatched(Join.Side.LEFT) && isSafe(condition, join.left())) {
                left.add(condition);
            } else if (reads != Reads.LEFT
                    && join.dropsUnmatched(Join.Side.RIGHT)
                    && isSafe(Expressions.shift(condition, -leftWidth), join.right())) {
                right.add(Expressions.shift(condition, -leftWidth));
            } else {
                kept.add(condition);
            }
        }
        if (kept.size() == join.conditions().size()) {
            return Optional.empty();
        }
        return Optional.of(join.withConditions(kept)
                .withInputs(List.of(Filter.over(join.left(), left), Filter.over(join.right(), right))));
    }

    private static boolean isSafe(Expr condition, PlanNode input) {
        return Calls.cannotFail(condition) || Equality.isKeyWithin(condition, input);
    }
}

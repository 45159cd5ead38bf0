package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A condition on the left's columns keeps or drops all that a left row gives, so it can come before the join. */
final class PushFilterBelowJoin implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter(Join join, List<Expr> conditions)) {
            return switch (join.kind()) {
                case INNER, FULL -> Optional.empty();
                case LEFT, SINGLE, MARK -> push(conditions, join, true);
                case SEMI, ANTI -> push(conditions, join, false);
            };
        }
        return node instanceof Filter(AsOfJoin join, List<Expr> conditions)
                ? push(conditions, join, join.keepUnmatched())
                : Optional.empty();
    }

    private static Optional<PlanNode> push(List<Expr> conditions, PlanNode join, boolean keepsEveryLeftRow) {
        PlanNode left = join.inputs().getFirst();
        int width = left.width();
        Predicate<Expr> onLeft = condition -> Expressions.readsOnly(condition, column -> column < width);
        Predicate<Expr> safe = condition -> Calls.cannotFail(condition) || Equality.isKeyWithin(condition, left);
        return PushedConditions.of(conditions, keepsEveryLeftRow ? onLeft : onLeft.and(safe), safe)
                .around(join);
    }
}

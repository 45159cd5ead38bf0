package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Window;
import java.util.Optional;
import java.util.function.Predicate;

/** A condition on the partition's columns keeps or drops whole partitions, and so changes no frame. */
final class PushFilterBelowWindow implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter filter && filter.input() instanceof Window window) {
            Predicate<Expr> onPartition = condition -> Expressions.readsOnly(condition, window.partition()::contains);
            return PushedConditions.of(filter, onPartition.and(Expressions::respectsEquality))
                    .around(window);
        }
        return Optional.empty();
    }
}

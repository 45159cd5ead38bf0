package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.Optional;

/** A condition on keys alone keeps or drops whole groups. With no keys, even no rows make a group, so none moves. */
final class PushFilterBelowAggregate implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter filter
                && filter.input() instanceof Aggregate aggregate
                && !aggregate.keys().isEmpty()) {
            return PushedConditions.of(filter, Expressions::respectsEquality, aggregate.keys())
                    .around(aggregate);
        }
        return Optional.empty();
    }
}

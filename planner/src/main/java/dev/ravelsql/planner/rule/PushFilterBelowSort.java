package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Sort;
import java.util.Optional;

/** Rows that a filter drops need not be sorted. */
final class PushFilterBelowSort implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        return node instanceof Filter filter && filter.input() instanceof Sort sort
                ? PushedConditions.of(filter, _ -> true).around(sort)
                : Optional.empty();
    }
}

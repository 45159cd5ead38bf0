package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Union;
import java.util.List;
import java.util.Optional;

/** Each input of a union can be filtered by itself. */
final class PushFilterIntoUnion implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter filter && filter.input() instanceof Union(List<PlanNode> inputs)) {
            PushedConditions parts = PushedConditions.of(filter, _ -> true);
            return parts.over(new Union(inputs.stream()
                    .map(input -> Filter.over(input, parts.moved()))
                    .toList()));
        }
        return Optional.empty();
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Union;
import java.util.List;
import java.util.Optional;

/** No input of a union need give more rows than the limit above it takes. */
final class PushLimitIntoUnion implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Limit(Union(List<PlanNode> inputs), long offset, long count))
                || count == 0
                || count >= Long.MAX_VALUE - offset) {
            return Optional.empty();
        }
        long needed = offset + count;
        if (inputs.stream().allMatch(input -> Guarantees.mostRows(input) <= needed)) {
            return Optional.empty();
        }
        List<PlanNode> limited = inputs.stream()
                .map(input -> Guarantees.mostRows(input) <= needed ? input : new Limit(input, 0, needed))
                .toList();
        return Optional.of(new Limit(new Union(limited), offset, count));
    }
}

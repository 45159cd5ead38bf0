package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.TopN;
import java.util.Optional;

/** A sort whose first rows alone are wanted need not hold the rest. */
final class LimitSortToTopN implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Limit(Sort sort, long offset, long count) && count > 0 && count < Long.MAX_VALUE - offset) {
            PlanNode top = new TopN(sort.input(), sort.keys(), offset + count);
            return Optional.of(offset == 0 ? top : new Limit(top, offset, count));
        }
        return Optional.empty();
    }
}

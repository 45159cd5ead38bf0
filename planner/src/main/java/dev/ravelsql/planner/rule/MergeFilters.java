package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Two stacked filters are one. The lower conditions come first, as they may guard the upper ones. */
final class MergeFilters implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter(Filter(PlanNode input, List<Expr> lower), List<Expr> upper)) {
            return Optional.of(new Filter(
                    input, Stream.concat(lower.stream(), upper.stream()).toList()));
        }
        return Optional.empty();
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.Optional;

/** To an inner join, WHERE and ON are the same. */
final class MergeFilterIntoJoin implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter(Join join, List<Expr> conditions) && join.kind() == Join.Kind.INNER) {
            PushedConditions parts = PushedConditions.of(
                    conditions,
                    _ -> true,
                    condition -> Calls.cannotFail(condition) || Equality.isKeyWithin(condition, join));
            return parts.over(join.withConditions(Expressions.concat(join.conditions(), parts.moved())));
        }
        return Optional.empty();
    }
}

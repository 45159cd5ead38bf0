package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A condition that is always TRUE keeps every row, and any other constant keeps none, so nothing need be read. */
final class RemoveConstantConditions implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Join join && join.conditions().contains(Expr.Constant.of(true))) {
            return Optional.of(join.withConditions(open(join.conditions())));
        }
        if (!(node instanceof Filter(PlanNode input, List<Expr> conditions))) {
            return Optional.empty();
        }
        List<Expr> open = open(conditions);
        if (open.stream().anyMatch(Expr.Constant.class::isInstance)) {
            return Optional.of(new Limit(input, 0, 0));
        }
        return open.size() == conditions.size() ? Optional.empty() : Optional.of(Filter.over(input, open));
    }

    private static List<Expr> open(List<Expr> conditions) {
        List<Expr> open = new ArrayList<>(conditions);
        open.removeIf(Expr.Constant.of(true)::equals);
        return open;
    }
}

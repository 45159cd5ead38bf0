package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A key that is constant, or that came before, decides nothing. */
final class DropConstantSortKeys implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Sort(Project input, List<SortKey> keys))) {
            return Optional.empty();
        }
        Set<Integer> seen = new HashSet<>();
        List<SortKey> deciding = new ArrayList<>();
        for (SortKey key : keys) {
            if (seen.add(key.column()) && !(input.expressions().get(key.column()) instanceof Expr.Constant)) {
                deciding.add(key);
            }
        }
        if (deciding.size() == keys.size()) {
            return Optional.empty();
        }
        return Optional.of(deciding.isEmpty() ? input : new Sort(input, deciding));
    }
}

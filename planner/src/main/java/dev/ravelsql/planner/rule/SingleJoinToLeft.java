package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.Optional;

/** Where no row can have two matches, there is nothing for a scalar subquery's join to check. */
final class SingleJoinToLeft implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Join join
                && join.kind() == Join.Kind.SINGLE
                && Guarantees.isUnique(
                        join.right(), join.keys().stream().map(Join.Key::right).toList())) {
            return Optional.of(join.withKind(Join.Kind.LEFT));
        }
        return Optional.empty();
    }
}

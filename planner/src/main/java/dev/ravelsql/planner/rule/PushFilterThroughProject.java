package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.Optional;

/** Filters before computing, which also brings conditions nearer the scan. */
final class PushFilterThroughProject implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter filter && filter.input() instanceof Project project) {
            return PushedConditions.of(filter, _ -> true, project.expressions()).around(project);
        }
        return Optional.empty();
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.List;
import java.util.Optional;

/** Rows that a limit drops need not be computed. */
final class PushLimitThroughProject implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Limit(Project project, long offset, long count)
                && project.expressions().stream().allMatch(Expr::isDeterministic)) {
            return Optional.of(project.withInputs(List.of(new Limit(project.input(), offset, count))));
        }
        return Optional.empty();
    }
}

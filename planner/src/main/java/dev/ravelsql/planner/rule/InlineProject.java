package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.Optional;

/** A projection or an aggregate computes its own expressions, so it needs no projection below it. */
final class InlineProject implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if ((node instanceof Project || node instanceof Aggregate)
                && node.inputs().getFirst() instanceof Project below
                && !(node instanceof Aggregate && narrowsJoin(below))) {
            Definitions definitions = new Definitions(below.expressions());
            if (definitions.canMoveInto(PlanExpressions.of(node))) {
                return Optional.of(
                        PlanExpressions.map(node, definitions::inline).withInputs(below.inputs()));
            }
        }
        return Optional.empty();
    }

    /** Such a projection tells the join which columns to gather. */
    private static boolean narrowsJoin(Project project) {
        return (project.input() instanceof Join || project.input() instanceof AsOfJoin) && project.onlyPicks();
    }
}

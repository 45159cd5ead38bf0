package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.PlanNode;
import java.util.Optional;

/** One rewrite of a plan that keeps its rows and the order and types of its fields. */
interface Rule {
    /** Empty when the rule does not apply, as it must not to its own result forever. */
    Optional<PlanNode> rewrite(PlanNode node);
}

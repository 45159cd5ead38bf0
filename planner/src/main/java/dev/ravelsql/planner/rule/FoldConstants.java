package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.ConstantFolder;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.Optional;

/** Computes the constant parts that inlining a projection brings to light. */
record FoldConstants(ConstantFolder folder) implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        return Expressions.transform(node, folder::fold);
    }
}

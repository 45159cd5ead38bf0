package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.Optional;

/** A rewrite of each part of a plan's expressions that keeps its value. */
@FunctionalInterface
interface ExpressionRule extends Rule {
    /** Rewrites one node whose children are done. It gives the same object when it does not apply. */
    Expr simplify(Expr node);

    @Override
    default Optional<PlanNode> rewrite(PlanNode node) {
        return Expressions.transform(node, this::simplify);
    }

    /** Both rules in one walk. */
    default ExpressionRule then(ExpressionRule next) {
        return node -> node instanceof Expr.Leaf ? node : next.simplify(simplify(node));
    }
}

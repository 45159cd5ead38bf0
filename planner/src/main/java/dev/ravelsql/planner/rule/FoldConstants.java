package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.ConstantFolder;
import dev.ravelsql.planner.expression.Expr;

/** Computes the constant parts that inlining a projection brings to light. */
record FoldConstants(ConstantFolder folder) implements ExpressionRule {
    @Override
    public Expr simplify(Expr node) {
        return folder.fold(node);
    }
}

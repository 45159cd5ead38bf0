package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;

/** Which inputs of a join an expression over its pairs of rows reads. */
enum Reads {
    NEITHER,
    LEFT,
    RIGHT,
    BOTH;

    static Reads of(Expr expression, int leftWidth) {
        boolean left = !Expressions.readsOnly(expression, column -> column >= leftWidth);
        boolean right = !Expressions.readsOnly(expression, column -> column < leftWidth);
        return left ? (right ? BOTH : LEFT) : (right ? RIGHT : NEITHER);
    }
}

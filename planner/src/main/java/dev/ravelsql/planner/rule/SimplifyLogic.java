package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Flattens AND and OR, drops repeated terms, and moves NOT inside an OR, so that conjunctions show. */
final class SimplifyLogic implements ExpressionRule {
    @Override
    public Expr simplify(Expr node) {
        if (node instanceof Expr.Logic logic) {
            return flatten(logic);
        }
        if (node instanceof Expr.Call not && isNot(not)) {
            Expr operand = not.children().getFirst();
            if (isNot(operand)) {
                return operand.children().getFirst();
            }
            if (operand instanceof Expr.Logic or && or.connective() == Expr.Connective.OR) {
                return Expr.Connective.AND.join(or.children().stream()
                        .map(term -> not.withChildren(List.of(term)))
                        .toList());
            }
        }
        return node;
    }

    private static Expr flatten(Expr.Logic logic) {
        Set<Expr> terms = new LinkedHashSet<>();
        boolean nested = false;
        for (Expr term : logic.children()) {
            if (term instanceof Expr.Logic inner && inner.connective() == logic.connective()) {
                terms.addAll(inner.children());
                nested = true;
            } else {
                terms.add(term);
            }
        }
        return nested || terms.size() < logic.children().size()
                ? logic.connective().join(List.copyOf(terms))
                : logic;
    }

    private static boolean isNot(Expr node) {
        return Calls.name(node).equals("not");
    }
}

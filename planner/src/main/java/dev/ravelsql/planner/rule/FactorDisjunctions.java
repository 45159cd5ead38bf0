package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What every branch of an OR requires is required once, outside it, where it can be a join's key or move alone. */
final class FactorDisjunctions implements ExpressionRule {
    @Override
    public Expr simplify(Expr node) {
        if (!(node instanceof Expr.Logic or) || or.connective() != Expr.Connective.OR) {
            return node;
        }
        Set<Expr> common = new LinkedHashSet<>(conjuncts(or.children().getFirst()));
        for (int i = 1; i < or.children().size() && !common.isEmpty(); i++) {
            common.retainAll(new HashSet<>(conjuncts(or.children().get(i))));
        }
        if (common.isEmpty() || !node.isDeterministic()) {
            return node;
        }
        Expr rest = Expr.Connective.OR.join(or.children().stream()
                .map(branch -> Expr.Connective.AND.join(conjuncts(branch).stream()
                        .filter(term -> !common.contains(term))
                        .toList()))
                .toList());
        // Either part may guard the other, so the one that can fail goes last.
        List<Expr> factors = List.copyOf(common);
        if (factors.stream().allMatch(Calls::cannotFail)) {
            return Expr.Connective.AND.join(Expressions.concat(factors, List.of(rest)));
        }
        return Calls.cannotFail(rest) ? Expr.Connective.AND.join(Expressions.concat(List.of(rest), factors)) : node;
    }

    private static List<Expr> conjuncts(Expr branch) {
        return Expressions.terms(branch, Expr.Connective.AND);
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes each term of an AND a condition of its own, which can then move alone. */
final class SplitConjunctions implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter filter) {
            return split(filter.conditions()).map(terms -> new Filter(filter.input(), terms));
        }
        return node instanceof Join join ? split(join.conditions()).map(join::withConditions) : Optional.empty();
    }

    private static Optional<List<Expr>> split(List<Expr> conditions) {
        List<Expr> terms = new ArrayList<>();
        for (Expr condition : conditions) {
            terms.addAll(Expressions.terms(condition, Expr.Connective.AND));
        }
        return terms.size() == conditions.size() ? Optional.empty() : Optional.of(terms);
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes each term of an AND a condition of its own, which can then move alone. */
final class SplitConjunctions implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter(PlanNode input, List<Expr> conditions)
                && conditions.stream().anyMatch(SplitConjunctions::isConjunction)) {
            return Optional.of(new Filter(
                    input,
                    conditions.stream()
                            .flatMap(term -> isConjunction(term) ? term.children().stream() : Stream.of(term))
                            .toList()));
        }
        return Optional.empty();
    }

    private static boolean isConjunction(Expr condition) {
        return condition instanceof Expr.Logic logic && logic.connective() == Expr.Connective.AND;
    }
}

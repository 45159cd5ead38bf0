package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A projection that gives its input's columns, in their order and under their names, does nothing. */
final class RemoveIdentityProject implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Project(PlanNode input, List<Expr> expressions, var _)
                && IntStream.range(0, expressions.size())
                        .allMatch(i -> expressions.get(i) instanceof Expr.ColumnRef column && column.index() == i)
                && node.fields().equals(input.fields())) {
            return Optional.of(input);
        }
        return Optional.empty();
    }
}

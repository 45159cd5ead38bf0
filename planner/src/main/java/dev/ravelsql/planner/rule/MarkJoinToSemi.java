package dev.ravelsql.planner.rule;

import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A filter on whether a row has a match lets the join drop the other rows itself. */
final class MarkJoinToSemi implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Filter(Join join, List<Expr> conditions)) || join.kind() != Join.Kind.MARK) {
            return Optional.empty();
        }
        Expr mark = new Expr.ColumnRef(join.left().width(), Primitive.BOOLEAN);
        for (Expr condition : conditions) {
            boolean matched = condition.equals(mark);
            if (matched
                    || (Calls.name(condition).equals("not")
                            && condition.children().contains(mark))) {
                Project all = Project.picking(
                        join, IntStream.range(0, join.width()).boxed().toList());
                List<Expr> columns = new ArrayList<>(all.expressions());
                columns.set(columns.size() - 1, Expr.Constant.of(matched));
                PlanNode semi = join.withKind(matched ? Join.Kind.SEMI : Join.Kind.ANTI);
                return Optional.of(Filter.over(
                        new Project(semi, columns, all.names()),
                        conditions.stream()
                                .filter(other -> !other.equals(condition))
                                .toList()));
            }
        }
        return Optional.empty();
    }
}

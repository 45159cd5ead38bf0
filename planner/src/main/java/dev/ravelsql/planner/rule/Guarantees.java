package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.TopN;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.Window;
import dev.ravelsql.planner.plan.WithRows;
import dev.ravelsql.planner.plan.WithValue;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** What is certain of a node's rows. Statistics play no part, and neither do dimensions, whose values may repeat. */
final class Guarantees {
    private Guarantees() {}

    static long mostRows(PlanNode node) {
        return switch (node) {
            case Limit limit -> limit.count();
            case TopN top -> top.count();
            case Aggregate aggregate -> aggregate.keys().isEmpty() ? 1 : Long.MAX_VALUE;
            case Project _, Filter _, Sort _, Window _, WithValue _, WithRows _ ->
                mostRows(node.inputs().getLast());
            case PlanNode.Leaf _, Join _, AsOfJoin _, Union _ -> Long.MAX_VALUE;
        };
    }

    /** Whether no two rows agree on all of these expressions. */
    static boolean isUnique(PlanNode node, List<Expr> expressions) {
        Set<Integer> columns = new HashSet<>();
        for (Expr expression : expressions) {
            boolean widened = Calls.name(expression).equals("cast")
                    && Calls.widens(expression.children().getFirst().type(), expression.type());
            if ((widened ? expression.children().getFirst() : expression) instanceof Expr.ColumnRef column) {
                columns.add(column.index());
            }
        }
        return mostRows(node) <= 1
                || switch (node) {
                    case Aggregate aggregate ->
                        IntStream.range(0, aggregate.keys().size()).allMatch(columns::contains);
                    case Project project ->
                        isUnique(
                                project.input(),
                                columns.stream().map(project.expressions()::get).toList());
                    case Filter _, Sort _, TopN _, Limit _, WithValue _, WithRows _ ->
                        isUnique(node.inputs().getLast(), expressions);
                    case PlanNode.Leaf _, Join _, AsOfJoin _, Union _, Window _ -> false;
                };
    }
}

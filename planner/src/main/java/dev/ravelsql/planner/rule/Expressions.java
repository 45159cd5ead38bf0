package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.Signature;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Scan;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.TopN;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The expressions of plan nodes. */
final class Expressions {
    /** Functions that have an answer for every input. */
    private static final Set<String> TOTAL = Set.of(
            "=",
            "<>",
            "<",
            "<=",
            ">",
            ">=",
            "in",
            "not",
            "is null",
            "is not null",
            "is distinct from",
            "try_cast",
            "year",
            "quarter",
            "month",
            "day",
            "hour",
            "minute",
            "date_part");

    private Expressions() {}

    /** Those that a node computes over its input. */
    static List<Expr> of(PlanNode node) {
        List<Expr> found = new ArrayList<>();
        map(node, expression -> {
            found.add(expression);
            return expression;
        });
        return found;
    }

    static PlanNode map(PlanNode node, UnaryOperator<Expr> rewrite) {
        return switch (node) {
            case Filter filter -> new Filter(filter.input(), map(filter.conditions(), rewrite));
            case Project project -> new Project(project.input(), map(project.expressions(), rewrite), project.names());
            case Aggregate aggregate ->
                new Aggregate(
                        aggregate.input(),
                        map(aggregate.keys(), rewrite),
                        aggregate.calls().stream()
                                .map(call -> new Aggregate.Call(
                                        call.function(),
                                        map(call.arguments(), rewrite),
                                        call.distinct(),
                                        call.filter().map(rewrite)))
                                .toList(),
                        aggregate.grouping(),
                        aggregate.names());
            case Scan _, Sort _, TopN _, Limit _ -> node;
        };
    }

    private static List<Expr> map(List<Expr> expressions, UnaryOperator<Expr> rewrite) {
        return expressions.stream().map(rewrite).toList();
    }

    /** Rewrites every part of a node's expressions, children first. Empty if nothing changes. */
    static Optional<PlanNode> transform(PlanNode node, UnaryOperator<Expr> rewrite) {
        PlanNode rewritten = map(node, expression -> expression.transform(rewrite));
        return rewritten.equals(node) ? Optional.empty() : Optional.of(rewritten);
    }

    /** Whether it is sure to raise no error, and so may be tried on rows that would not have reached it. */
    static boolean cannotFail(Expr expression) {
        return expression.nodes().allMatch(node -> !(node instanceof Expr.Call call) || isTotal(call));
    }

    private static boolean isTotal(Expr.Call call) {
        Signature signature = call.function().signature();
        if (signature.name().equals("cast")) {
            return signature.parameters().getFirst().isNumeric() && signature.result() == Primitive.DOUBLE;
        }
        boolean checksItsText =
                signature.name().equals("date_part") && !(call.children().getFirst() instanceof Expr.Constant);
        return TOTAL.contains(signature.name()) && !checksItsText;
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.Signature;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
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

    /** Rewrites every part of a node's expressions, children first. Empty if nothing changes. */
    static Optional<PlanNode> transform(PlanNode node, UnaryOperator<Expr> rewrite) {
        PlanNode rewritten = PlanExpressions.map(node, expression -> expression.transform(rewrite));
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

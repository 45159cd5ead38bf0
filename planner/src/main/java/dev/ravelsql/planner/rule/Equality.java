package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.List;
import java.util.Optional;

/** A condition that two expressions, which may differ in type, are equal. */
record Equality(Expr left, Expr right, boolean nullsMatch) {
    static Optional<Equality> of(Expr condition) {
        boolean same = Calls.name(condition).equals("not")
                && Calls.name(condition.children().getFirst()).equals("is distinct from");
        if (!(same || Calls.name(condition).equals("=")) || !condition.isDeterministic()) {
            return Optional.empty();
        }
        List<Expr> operands = (same ? condition.children().getFirst() : condition).children();
        return Optional.of(new Equality(operands.get(0), operands.get(1), same));
    }

    /** A call whose arguments need no conversion. */
    static Expr call(FunctionCatalog functions, String name, List<Expr> arguments) {
        List<Argument> types =
                arguments.stream().map(argument -> Argument.of(argument.type())).toList();
        return new Expr.Call(functions.scalar(name, types), arguments);
    }

    Expr toCondition(FunctionCatalog functions) {
        Expr comparison = call(functions, nullsMatch ? "is distinct from" : "=", List.of(left, right));
        return nullsMatch ? call(functions, "not", List.of(comparison)) : comparison;
    }

    /** With its left over a join's left input and its right over the right one, if it can be turned so. */
    Optional<Equality> across(int leftWidth) {
        Reads first = Reads.of(left, leftWidth);
        Reads second = Reads.of(right, leftWidth);
        if (first == Reads.LEFT && second == Reads.RIGHT) {
            return Optional.of(new Equality(left, Expressions.shift(right, -leftWidth), nullsMatch));
        }
        return first == Reads.RIGHT && second == Reads.LEFT
                ? Optional.of(new Equality(right, Expressions.shift(left, -leftWidth), nullsMatch))
                : Optional.empty();
    }

    /**
     * Whether a condition over a node's columns would end as a key of a join in it. Such a condition moves there even if
     * it can fail, as the join would otherwise have to try every pair.
     */
    static boolean isKeyWithin(Expr condition, PlanNode node) {
        Optional<Equality> equality = of(condition);
        if (equality.isEmpty()) {
            return false;
        }
        if (node instanceof Project project && project.onlyPicks()) {
            return isKeyWithin(
                    condition.replaceColumns(column -> project.expressions().get(column.index())), project.input());
        }
        if (!(node instanceof Join join)) {
            return node instanceof Filter filter && isKeyWithin(condition, filter.input());
        }
        int leftWidth = join.left().width();
        return switch (Reads.of(condition, leftWidth)) {
            case NEITHER -> false;
            case LEFT -> isKeyWithin(condition, join.left());
            case RIGHT ->
                join.kind() != Join.Kind.MARK && isKeyWithin(Expressions.shift(condition, -leftWidth), join.right());
            case BOTH -> equality.get().across(leftWidth).isPresent();
        };
    }
}

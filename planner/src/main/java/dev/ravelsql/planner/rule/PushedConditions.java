package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A filter's conditions, parted into those that move below its input and those that stay. */
record PushedConditions(List<Expr> moved, List<Expr> kept) {
    /** Moves those that {@code fit}. One that is not {@code safe} does not overtake any that stays, which may guard it. */
    static PushedConditions of(List<Expr> conditions, Predicate<Expr> fit, Predicate<Expr> safe) {
        Predicate<Expr> movable = fit.and(Expr::isDeterministic);
        if (conditions.stream().allMatch(movable)) {
            return new PushedConditions(conditions, List.of());
        }
        return part(conditions, movable.and(safe));
    }

    static PushedConditions of(Filter filter, Predicate<Expr> fit) {
        return of(filter.conditions(), fit, Calls::cannotFail);
    }

    /** Moves those that also can be written over what the first columns are computed from. */
    static PushedConditions of(Filter filter, Predicate<Expr> fit, List<Expr> columns) {
        Definitions definitions = new Definitions(columns);
        PushedConditions parts = of(filter, fit.and(definitions::canCopyInto));
        return new PushedConditions(
                parts.moved.stream().map(definitions::inline).toList(), parts.kept);
    }

    private static PushedConditions part(List<Expr> conditions, Predicate<Expr> moves) {
        List<Expr> moved = new ArrayList<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : conditions) {
            (moves.test(condition) ? moved : kept).add(condition);
        }
        return new PushedConditions(moved, kept);
    }

    /** Puts the moved conditions over a node's first input, and the rest above the node. */
    Optional<PlanNode> around(PlanNode node) {
        List<PlanNode> inputs = new ArrayList<>(node.inputs());
        inputs.set(0, Filter.over(inputs.getFirst(), moved));
        return over(node.withInputs(inputs));
    }

    /** Puts the kept conditions above a node that has taken in the moved ones. Empty if none moved. */
    Optional<PlanNode> over(PlanNode node) {
        return moved.isEmpty() ? Optional.empty() : Optional.of(Filter.over(node, kept));
    }
}

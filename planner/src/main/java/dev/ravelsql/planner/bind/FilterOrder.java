package dev.ravelsql.planner.bind;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.expression.Guards;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Orders the terms of a filter with subqueries, so that none fails for a row that another would exclude. */
final class FilterOrder {
    private final Placeholders placeholders;

    FilterOrder(Placeholders placeholders) {
        this.placeholders = placeholders;
    }

    /** The conditions of each filter in turn. Those that cannot fail come first, and the plain ones first among them. */
    List<List<Expr>> steps(List<Expr> terms) {
        List<Expr> safe = new ArrayList<>();
        List<List<Expr>> safeSubqueries = new ArrayList<>();
        List<Expr> unguarded = new ArrayList<>();
        List<List<Expr>> otherSubqueries = new ArrayList<>();
        List<Expr> guarded = new ArrayList<>();
        for (Expr term : terms) {
            if (Placeholders.hasSubquery(term)) {
                (term.contains(this::canFail) ? otherSubqueries : safeSubqueries).add(List.of(term));
            } else if (Calls.cannotFail(term)) {
                safe.add(term);
            } else {
                // Its guard drops the same rows early, so the term itself can wait for every subquery.
                Optional<Expr> guard = term.isDeterministic() ? Guards.of(term) : Optional.empty();
                guard.ifPresent(safe::add);
                (guard.isPresent() ? guarded : unguarded).add(term);
            }
        }
        return Stream.of(List.of(safe), safeSubqueries, List.of(unguarded), otherSubqueries, List.of(guarded))
                .flatMap(List::stream)
                .toList();
    }

    private boolean canFail(Expr node) {
        if (Placeholders.isSubquery(node) && placeholders.work(node) instanceof Placeholders.Subquery subquery) {
            return subquery.kind() == Join.Kind.SINGLE || canFail(subquery.plan());
        }
        return node instanceof Expr.Call call && !Calls.isTotal(call);
    }

    private static boolean canFail(PlanNode plan) {
        Deque<PlanNode> waiting = new ArrayDeque<>(List.of(plan));
        while (!waiting.isEmpty()) {
            PlanNode node = waiting.pop();
            if ((node instanceof Join join && join.kind() == Join.Kind.SINGLE)
                    || !PlanExpressions.of(node).stream().allMatch(Calls::cannotFail)) {
                return true;
            }
            waiting.addAll(node.inputs());
        }
        return false;
    }
}

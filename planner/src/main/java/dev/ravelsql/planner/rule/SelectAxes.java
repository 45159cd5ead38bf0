package dev.ravelsql.planner.rule;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Scan;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A condition on the coordinates of one axis selects positions, so the scan applies it and reads no other cell. A
 * condition across axes stays a filter, but the scan gets what it implies for each axis.
 */
final class SelectAxes implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Filter(Scan scan, List<Expr> conditions))) {
            return Optional.empty();
        }
        int rank = scan.table().axes().size();
        Set<Expr> predicates = new LinkedHashSet<>(scan.axisPredicates());
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : conditions) {
            if (onlyAxis(condition, scan).isPresent()) {
                predicates.add(overTable(condition, scan));
                continue;
            }
            kept.add(condition);
            for (int axis = 0; condition instanceof Expr.Logic && axis < rank; axis++) {
                implied(condition, axis, scan).ifPresent(weaker -> predicates.add(overTable(weaker, scan)));
            }
        }
        if (kept.size() == conditions.size()
                && predicates.size() == scan.axisPredicates().size()) {
            return Optional.empty();
        }
        return Optional.of(Filter.over(new Scan(scan.table(), scan.columns(), List.copyOf(predicates), false), kept));
    }

    /** A condition on one axis that is TRUE wherever this one is. */
    private static Optional<Expr> implied(Expr condition, int axis, Scan scan) {
        return Expressions.implied(
                condition,
                term -> Optional.of(term)
                        .filter(_ -> onlyAxis(term, scan).equals(OptionalInt.of(axis)) && Calls.cannotFail(term)));
    }

    private static OptionalInt onlyAxis(Expr condition, Scan scan) {
        List<AxisSet> axes = condition
                .columns()
                .mapToObj(column -> scan.column(column).axes())
                .distinct()
                .toList();
        return axes.size() == 1 && axes.getFirst().size() == 1 && scan.isFixedByCoordinates(condition)
                ? OptionalInt.of(axes.getFirst().first())
                : OptionalInt.empty();
    }

    private static Expr overTable(Expr condition, Scan scan) {
        return condition.replaceColumns(
                column -> new Expr.ColumnRef(scan.columns().get(column.index()), column.type()));
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.expression.Guards;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Filters the inputs of joins by what follows from conditions that cannot themselves move there: what every branch of
 * an OR says of one side, the {@link Guards} of those that can fail, and the {@link Facts} of the other side's keys. The
 * originals stay, so this is one pass from the root down, not a rule.
 */
final class DeriveFilters {
    private final Rewriter pushdown;
    private final Facts facts = new Facts();

    DeriveFilters(Rewriter pushdown) {
        this.pushdown = pushdown;
    }

    PlanNode derive(PlanNode node) {
        PlanNode filtered = switch (node) {
            case Filter filter
            when filter.input() instanceof Join || filter.input() instanceof AsOfJoin ->
                new Filter(below(filter.input(), filter.conditions()), filter.conditions());
            case Join join -> {
                PlanNode done = join;
                for (Join.Side side : Join.Side.values()) {
                    if (join.dropsUnmatched(side)) {
                        List<Expr> carried = facts.carried(join, join.keys(), side);
                        done = filter(done, side, Expressions.concat(implied(join, side, join.conditions()), carried));
                    }
                }
                yield done;
            }
            case AsOfJoin join -> filter(join, Join.Side.RIGHT, facts.carried(join, join.keys(), Join.Side.RIGHT));
            default -> node;
        };
        return filtered.mapInputs(this::derive);
    }

    private PlanNode below(PlanNode node, List<Expr> conditions) {
        if (node instanceof Join join && join.kind() == Join.Kind.FULL) {
            return node;
        }
        PlanNode done = filter(node, Join.Side.LEFT, implied(node, Join.Side.LEFT, conditions));
        return node instanceof Join join && join.kind() == Join.Kind.INNER
                ? filter(done, Join.Side.RIGHT, implied(node, Join.Side.RIGHT, conditions))
                : done;
    }

    private static List<Expr> implied(PlanNode join, Join.Side side, List<Expr> conditions) {
        int leftWidth = join.inputs().getFirst().width();
        Reads wanted = side == Join.Side.LEFT ? Reads.LEFT : Reads.RIGHT;
        Function<Expr, Optional<Expr>> usable = term ->
                Reads.of(term, leftWidth) == wanted && term.isDeterministic() ? Guards.of(term) : Optional.empty();
        return conditions.stream()
                .flatMap(condition -> Expressions.implied(condition, usable).stream())
                .map(weaker -> Expressions.shift(weaker, side == Join.Side.LEFT ? 0 : -leftWidth))
                .toList();
    }

    private PlanNode filter(PlanNode join, Join.Side side, List<Expr> conditions) {
        int index = side == Join.Side.LEFT ? 0 : 1;
        List<PlanNode> inputs = new ArrayList<>(join.inputs());
        PlanNode input = inputs.get(index);
        List<Expr> news = conditions.stream()
                .distinct()
                .filter(condition -> !facts.of(input).contains(condition))
                .toList();
        if (news.isEmpty()) {
            return join;
        }
        inputs.set(index, pushdown.settle(new Filter(input, news)));
        return join.withInputs(inputs);
    }
}

package dev.ravelsql.planner.decorrelate;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanBuilder;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins one subquery to the rows that it depends on. */
public final class Decorrelator {
    /** Aggregates that are NULL for no rows. Count is 0, and others take the general way, which needn't know. */
    private static final Set<String> NULL_WHEN_EMPTY = Set.of("sum", "avg", "min", "max");

    private final PlanBuilder builder;
    private final Map<Integer, Expr> arguments;
    private final UnaryOperator<PlanNode> share;
    private final SlotIndex slots;
    private PlanNode outer;
    private boolean shared;

    /**
     * The outer rows with more columns after their own.
     *
     * @param values the subquery's columns, or for a MARK join its mark, over the plan's fields
     */
    public record Joined(PlanNode plan, List<Expr> values) {}

    /**
     * Prepares one join.
     *
     * @param arguments the value of each parameter's slot: a deterministic expression over {@code outer}
     * @param share gives a plan that has the same rows each time it is used
     */
    public Decorrelator(
            PlanBuilder builder, PlanNode outer, Map<Integer, Expr> arguments, UnaryOperator<PlanNode> share) {
        this.builder = builder;
        this.outer = outer;
        this.arguments = arguments;
        this.share = share;
        this.slots = new SlotIndex(arguments::containsKey);
    }

    /** Joins each outer row to the rows that the subquery gives for it. The kind is not FULL. */
    public Joined join(PlanNode subquery, Join.Kind kind) {
        Optional<Pulled> total = kind == Join.Kind.SINGLE ? total(subquery) : Optional.empty();
        if (total.isPresent()) {
            return join(total.get(), Join.Kind.LEFT);
        }
        Pulled pulled = pull(subquery);
        return join(kind == Join.Kind.LEFT || kind == Join.Kind.SINGLE ? nullUnlessMatched(pulled) : pulled, kind);
    }

    private Joined join(Pulled pulled, Join.Kind kind) {
        int width = outer.width();
        UnaryOperator<Expr> overPair = expression -> expression.transform(node -> switch (node) {
            case Expr.ColumnRef column -> new Expr.ColumnRef(width + column.index(), column.type());
            case Expr.Parameter parameter -> arguments.getOrDefault(parameter.slot(), parameter);
            default -> node;
        });
        PlanNode plan = PlanBuilder.join(
                outer,
                pulled.rows(),
                kind,
                pulled.conditions().stream().map(overPair).toList());
        return new Joined(
                plan,
                switch (kind) {
                    case MARK -> List.of(new Expr.ColumnRef(width, Primitive.BOOLEAN));
                    case SEMI, ANTI -> List.of();
                    case INNER, LEFT, FULL, SINGLE ->
                        pulled.outputs().stream().map(overPair).toList();
                });
    }

    /** Outputs are computed above the join, where a row with no match must not compute them. */
    private static Pulled nullUnlessMatched(Pulled pulled) {
        if (pulled.outputs().stream().allMatch(Expr.ColumnRef.class::isInstance)) {
            return pulled;
        }
        Expr matched = new Expr.ColumnRef(pulled.rows().width(), Primitive.BOOLEAN);
        return new Pulled(
                PlanBuilder.append(pulled.rows(), List.of(Expr.Constant.of(true))),
                pulled.conditions(),
                pulled.outputs().stream()
                        .map(output -> output instanceof Expr.ColumnRef
                                ? output
                                : new Expr.Case(List.of(matched, output, new Expr.Constant(Value.NULL, output.type()))))
                        .toList());
    }

    /** An aggregate with no keys has a row even for no input, so its outputs must be right where nothing matches. */
    private Optional<Pulled> total(PlanNode node) {
        if (node instanceof Project project) {
            return total(project.input()).flatMap(input -> project(project, input));
        }
        if (!(node instanceof Aggregate aggregate) || !aggregate.keys().isEmpty()) {
            return Optional.empty();
        }
        List<String> names = aggregate.calls().stream()
                .map(call -> call.function().signature().name())
                .toList();
        if (!names.stream().allMatch(name -> name.equals("count") || NULL_WHEN_EMPTY.contains(name))) {
            return Optional.empty();
        }
        return aggregate(aggregate).map(grouped -> {
            List<Expr> outputs = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                Expr value = grouped.outputs().get(i);
                outputs.add(
                        names.get(i).equals("count")
                                ? new Expr.Coalesce(List.of(value, new Expr.Constant(Value.of(0), value.type())))
                                : value);
            }
            return new Pulled(grouped.rows(), grouped.conditions(), outputs);
        });
    }

    private Pulled pull(PlanNode node) {
        if (!slots.anyIn(node)) {
            return new Pulled(node, List.of(), PlanBuilder.columns(node));
        }
        Optional<Pulled> pulled = switch (node) {
            case Filter filter -> filter(filter.conditions(), pull(filter.input()));
            case Project project -> project(project, pull(project.input()));
            case Join join -> pullThrough(join);
            case Aggregate aggregate when !aggregate.keys().isEmpty() -> aggregate(aggregate);
            default -> Optional.empty();
        };
        return pulled.orElseGet(() -> overDomain(node));
    }

    private Optional<Pulled> filter(List<Expr> conditions, Pulled input) {
        if (!input.admits(conditions)) {
            return Optional.empty();
        }
        List<Expr> terms = PlanBuilder.conjuncts(input.substitute(conditions));
        // A term that can fail must not see the rows that the pulled ones drop.
        boolean pulling = !input.conditions().isEmpty() || terms.stream().anyMatch(slots::anyIn);
        Map<Boolean, List<Expr>> byPulling = terms.stream()
                .collect(Collectors.partitioningBy(term -> slots.anyIn(term) || (pulling && !Calls.cannotFail(term))));
        return Optional.of(new Pulled(
                Filter.over(input.rows(), requireNonNull(byPulling.get(false))),
                PlanBuilder.concat(input.conditions(), requireNonNull(byPulling.get(true))),
                input.outputs()));
    }

    private static Optional<Pulled> project(Project project, Pulled input) {
        return input.admits(project.expressions())
                        && project.expressions().stream().allMatch(Expr::isDeterministic)
                ? Optional.of(new Pulled(input.rows(), input.conditions(), input.substitute(project.expressions())))
                : Optional.empty();
    }

    private Optional<Pulled> pullThrough(Join join) {
        boolean inner = join.kind() == Join.Kind.INNER;
        // A SINGLE join may fail, so it must not see rows that the pulled conditions would have dropped.
        if (join.kind() == Join.Kind.FULL || join.kind() == Join.Kind.SINGLE || (!inner && slots.anyIn(join.right()))) {
            return Optional.empty();
        }
        Pulled left = pull(join.left());
        Pulled right = pull(join.right());
        int width = left.rows().width();
        Pulled pairs = new Pulled(
                PlanBuilder.join(left.rows(), right.rows(), Join.Kind.INNER, List.of()),
                PlanBuilder.concat(left.conditions(), PlanBuilder.shift(right.conditions(), width)),
                PlanBuilder.concat(left.outputs(), PlanBuilder.shift(right.outputs(), width)));
        if (inner) {
            return filter(join.conditions(), pairs);
        }
        if (!pairs.admits(join.conditions())
                || !slots.of(pairs.substitute(join.conditions())).isEmpty()) {
            return Optional.empty();
        }
        PlanNode rows = PlanBuilder.join(left.rows(), right.rows(), join.kind(), pairs.substitute(join.conditions()));
        List<Expr> columns = PlanBuilder.columns(rows);
        return Optional.of(new Pulled(
                rows, left.conditions(), PlanBuilder.concat(left.outputs(), columns.subList(width, columns.size()))));
    }

    /** A condition that equates an inner value with an outer one passes an aggregate that also groups by the inner. */
    private Optional<Pulled> aggregate(Aggregate aggregate) {
        Pulled input = pull(aggregate.input());
        List<Expr> own = PlanExpressions.of(aggregate);
        // It would also aggregate groups that no outer row asks for, which must not fail.
        if (!input.admits(own)
                || !slots.of(input.substitute(own)).isEmpty()
                || !input.substitute(own).stream().allMatch(Calls::cannotFail)) {
            return Optional.empty();
        }
        int keys = aggregate.keys().size();
        List<Expr> added = new ArrayList<>();
        List<Expr> conditions = new ArrayList<>();
        for (Expr condition : input.conditions()) {
            if (!condition.isDeterministic()) {
                return Optional.empty();
            }
            if (condition.columns().findAny().isEmpty()) {
                conditions.add(condition);
                continue;
            }
            Optional<Expr> inner = innerSide(condition);
            if (inner.isEmpty()) {
                return Optional.empty();
            }
            Expr key = new Expr.ColumnRef(keys + added.size(), inner.get().type());
            conditions.add(condition.mapChildren(side -> side.equals(inner.get()) ? key : side));
            added.add(inner.get());
        }
        Aggregate restated =
                (Aggregate) PlanExpressions.map(aggregate, input::substitute).withInputs(List.of(input.rows()));
        PlanNode rows = PlanBuilder.groupAlsoBy(restated, added);
        List<Expr> outputs = new ArrayList<>(PlanBuilder.columns(rows));
        outputs.subList(keys, keys + added.size()).clear();
        return Optional.of(new Pulled(rows, conditions, outputs));
    }

    private Optional<Expr> innerSide(Expr condition) {
        List<Expr> sides = condition.children();
        // Many DOUBLEs equal one FLOAT, so they would make many groups.
        if (!Calls.name(condition).equals("=")
                || (!sides.getFirst().type().equals(sides.getLast().type())
                        && sides.stream().anyMatch(side -> side.type().isFloatingPoint()))) {
            return Optional.empty();
        }
        return Stream.of(sides, sides.reversed())
                .filter(pair -> !slots.anyIn(pair.getFirst())
                        && slots.anyIn(pair.getLast())
                        && pair.getLast().columns().findAny().isEmpty())
                .map(List::getFirst)
                .findFirst();
    }

    /** The general way: runs the node for each distinct value of the parameters that it uses. */
    private Pulled overDomain(PlanNode node) {
        if (!shared) {
            outer = share.apply(outer);
            shared = true;
        }
        List<Integer> used = List.copyOf(slots.of(node));
        List<Expr> values =
                used.stream().map(slot -> requireNonNull(arguments.get(slot))).toList();
        PlanNode domain = share.apply(PlanBuilder.distinct(PlanBuilder.project(outer, values)));
        PlanNode rows = new DomainPushDown(builder, slots, used, domain).push(node);
        List<Expr> columns = PlanBuilder.columns(rows);
        int width = columns.size() - used.size();
        List<Expr> parameters = IntStream.range(0, used.size())
                .<Expr>mapToObj(
                        i -> new Expr.Parameter(used.get(i), values.get(i).type()))
                .toList();
        return new Pulled(
                rows, builder.same(parameters, columns.subList(width, columns.size())), columns.subList(0, width));
    }
}

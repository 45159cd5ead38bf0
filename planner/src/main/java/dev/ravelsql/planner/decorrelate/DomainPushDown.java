package dev.ravelsql.planner.decorrelate;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanBuilder;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rewrites a plan to give its rows for every row of a domain, which holds distinct values of its parameters. Each
 * rewritten node has its own fields and then the domain's.
 */
final class DomainPushDown {
    private final PlanBuilder builder;
    private final SlotIndex slots;
    private final List<Integer> parameters;
    private final PlanNode domain;

    /** {@code parameters} has the slot of each of the domain's fields. */
    DomainPushDown(PlanBuilder builder, SlotIndex slots, List<Integer> parameters, PlanNode domain) {
        this.builder = builder;
        this.slots = slots;
        this.parameters = parameters;
        this.domain = domain;
    }

    PlanNode push(PlanNode node) {
        if (!slots.anyIn(node)) {
            return PlanBuilder.join(node, domain, Join.Kind.INNER, List.of());
        }
        return switch (node) {
            case Filter _, Sort _ -> over(node, push(node.inputs().getFirst()));
            case Project project -> project(project, push(project.input()));
            case Aggregate aggregate -> aggregate(aggregate);
            case Limit limit -> limit(limit, limit.input());
            case Window window -> window(window);
            case Union union ->
                new Union(union.inputs().stream().map(this::push).toList());
            case Join join -> join(join);
            case AsOfJoin join -> asOfJoin(join);
            default -> throw new IllegalStateException("the binder puts no parameter under " + node.getClass());
        };
    }

    /** A node of one input over its rewritten input. */
    private PlanNode over(PlanNode node, PlanNode input) {
        List<Expr> values = values(input);
        return PlanExpressions.map(node, expression -> resolve(expression, values))
                .withInputs(List.of(input));
    }

    private Expr resolve(Expr expression, List<Expr> values) {
        return expression.transform(
                node -> node instanceof Expr.Parameter parameter && parameters.contains(parameter.slot())
                        ? values.get(parameters.indexOf(parameter.slot()))
                        : node);
    }

    /** The domain's columns in a rewritten node. */
    private List<Expr> values(PlanNode rewritten) {
        List<Expr> columns = PlanBuilder.columns(rewritten);
        return columns.subList(columns.size() - parameters.size(), columns.size());
    }

    private List<Integer> indexes(PlanNode rewritten) {
        int width = rewritten.width();
        return PlanBuilder.range(width - parameters.size(), width);
    }

    /** Moves the domain's columns from {@code start} to the end. */
    private PlanNode domainLast(PlanNode node, int start) {
        List<Expr> columns = new ArrayList<>(PlanBuilder.columns(node));
        Collections.rotate(columns.subList(start, columns.size()), -parameters.size());
        return PlanBuilder.project(node, columns);
    }

    private PlanNode project(Project project, PlanNode input) {
        Project own = (Project) over(project, input);
        return new Project(
                input,
                PlanBuilder.concat(own.expressions(), values(input)),
                PlanBuilder.concat(
                        own.names(), domain.fields().stream().map(Field::name).toList()));
    }

    private PlanNode aggregate(Aggregate aggregate) {
        PlanNode input = push(aggregate.input());
        Aggregate own = (Aggregate) over(aggregate, input);
        if (!own.keys().isEmpty()) {
            return domainLast(
                    PlanBuilder.groupAlsoBy(own, values(input)), own.keys().size());
        }
        // Values with no rows still have a group, so each gets one more row, which the calls skip.
        List<Expr> blank = new ArrayList<>();
        aggregate.input().fields().forEach(field -> blank.add(new Expr.Constant(Value.NULL, field.type())));
        blank.addAll(PlanBuilder.columns(domain));
        blank.add(Expr.Constant.of(false));
        PlanNode padded = new Union(List.of(
                PlanBuilder.append(input, List.of(Expr.Constant.of(true))), PlanBuilder.project(domain, blank)));
        Expr real = PlanBuilder.columns(padded).getLast();
        List<Aggregate.Call> calls = own.calls().stream()
                .map(call -> new Aggregate.Call(
                        call.function(),
                        call.arguments(),
                        call.distinct(),
                        Optional.of(call.filter()
                                .<Expr>map(filter -> new Expr.Case(List.of(real, filter, Expr.Constant.of(false))))
                                .orElse(real))))
                .toList();
        return domainLast(
                PlanBuilder.groupAlsoBy(
                        new Aggregate(padded, List.of(), calls, own.grouping(), own.names()), values(input)),
                0);
    }

    /** Numbers each value's rows, in the order of the Sort that the limit sits on, if it does. */
    private PlanNode limit(Limit limit, PlanNode source) {
        if (source instanceof Project project) {
            return project(project, limit(limit, project.input()));
        }
        PlanNode input = push(source instanceof Sort sort ? sort.input() : source);
        List<SortKey> order = source instanceof Sort sort ? sort.keys() : List.of();
        PlanNode numbered = builder.numbered(input, indexes(input), order);
        Expr number = PlanBuilder.columns(numbered).getLast();
        long last = limit.offset() + Math.min(limit.count(), Long.MAX_VALUE - limit.offset());
        PlanNode kept = new Filter(
                numbered,
                List.of(
                        builder.call(">", number, new Expr.Constant(Value.of(limit.offset()), IntegerType.BIGINT)),
                        builder.call("<=", number, new Expr.Constant(Value.of(last), IntegerType.BIGINT))));
        return PlanBuilder.keep(kept, input.width());
    }

    private PlanNode window(Window window) {
        PlanNode input = push(window.input());
        Window own = (Window) over(window, input);
        return domainLast(
                new Window(
                        input,
                        PlanBuilder.concat(own.partition(), indexes(input)),
                        own.order(),
                        own.calls(),
                        own.names()),
                window.input().width());
    }

    private PlanNode join(Join join) {
        boolean full = join.kind() == Join.Kind.FULL;
        boolean intoRight = full || slots.anyIn(join.right());
        boolean intoLeft = join.kind() != Join.Kind.INNER || !intoRight || slots.anyIn(join.left());
        PlanNode left = intoLeft ? push(join.left()) : join.left();
        PlanNode right = intoRight ? push(join.right()) : join.right();
        int before = join.left().width();
        int after = left.width();
        List<Expr> rightValues = intoRight ? PlanBuilder.shift(values(right), after) : List.of();
        List<Expr> values = intoLeft ? values(left) : rightValues;
        List<Expr> conditions = new ArrayList<>(intoLeft && intoRight ? builder.same(values, rightValues) : List.of());
        for (Expr condition : join.conditions()) {
            conditions.add(resolve(
                    condition.renumberColumns(index -> index < before ? index : index + after - before), values));
        }
        List<Expr> either = full
                ? IntStream.range(0, values.size())
                        .<Expr>mapToObj(i -> new Expr.Coalesce(List.of(values.get(i), rightValues.get(i))))
                        .toList()
                : values;
        return restore(join, PlanBuilder.join(left, right, join.kind(), conditions), either);
    }

    private PlanNode asOfJoin(AsOfJoin join) {
        PlanNode left = push(join.left());
        PlanNode right = push(join.right());
        List<Expr> leftValues = values(left);
        List<Expr> rightValues = values(right);
        UnaryOperator<Join.Key> resolved = key ->
                new Join.Key(resolve(key.left(), leftValues), resolve(key.right(), rightValues), key.nullsMatch());
        List<Join.Key> keys = Stream.concat(
                        join.keys().stream().map(resolved),
                        IntStream.range(0, parameters.size())
                                .mapToObj(i -> new Join.Key(leftValues.get(i), rightValues.get(i), true)))
                .toList();
        return restore(
                join,
                new AsOfJoin(
                        left, right, keys, resolved.apply(join.nearest()), join.inequality(), join.keepUnmatched()),
                leftValues);
    }

    /** The fields of the original join, out of the rewritten one, and then the domain's. */
    private static PlanNode restore(PlanNode original, PlanNode rewritten, List<Expr> values) {
        int before = original.inputs().getFirst().width();
        int after = rewritten.inputs().getFirst().width();
        List<Expr> own = PlanBuilder.columns(original).stream()
                .map(column -> column.renumberColumns(index -> index < before ? index : index + after - before))
                .toList();
        return PlanBuilder.project(rewritten, PlanBuilder.concat(own, values));
    }
}

package dev.ravelsql.planner.plan;

import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the pieces of plans that no SQL text spelled out. */
public final class PlanBuilder {
    private final FunctionCatalog functions;

    public PlanBuilder(FunctionCatalog functions) {
        this.functions = functions;
    }

    /** A reference to each of a node's fields. */
    public static List<Expr> columns(PlanNode node) {
        List<Field> fields = node.fields();
        return IntStream.range(0, fields.size())
                .<Expr>mapToObj(i -> new Expr.ColumnRef(i, fields.get(i).type()))
                .toList();
    }

    public static List<Expr> shift(List<Expr> expressions, int distance) {
        return expressions.stream()
                .map(expression -> expression.renumberColumns(index -> index + distance))
                .toList();
    }

    public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        return Stream.<T>concat(first.stream(), second.stream()).toList();
    }

    public static List<Integer> range(int start, int end) {
        return IntStream.range(start, end).boxed().toList();
    }

    /** The terms of nested ANDs. */
    public static List<Expr> conjuncts(List<Expr> conditions) {
        List<Expr> terms = new ArrayList<>();
        for (Expr condition : conditions) {
            boolean and = condition instanceof Expr.Logic logic && logic.connective() == Expr.Connective.AND;
            terms.addAll(and ? conjuncts(condition.children()) : List.of(condition));
        }
        return terms;
    }

    public static PlanNode project(PlanNode input, List<Expr> expressions) {
        List<Field> fields = input.fields();
        return new Project(
                input,
                expressions,
                expressions.stream()
                        .map(expression -> expression instanceof Expr.ColumnRef column
                                ? fields.get(column.index()).name()
                                : "value")
                        .toList());
    }

    public static PlanNode append(PlanNode input, List<Expr> expressions) {
        return expressions.isEmpty() ? input : project(input, concat(columns(input), expressions));
    }

    /** Drops all but the first fields. */
    public static PlanNode keep(PlanNode input, int count) {
        List<Expr> columns = columns(input);
        return columns.size() == count ? input : project(input, columns.subList(0, count));
    }

    public static PlanNode distinct(PlanNode input) {
        return new Aggregate(
                input,
                columns(input),
                List.of(),
                Aggregate.Grouping.HASHED,
                input.fields().stream().map(Field::name).toList());
    }

    /** The same aggregates, with more keys after the keys that it has. */
    public static Aggregate groupAlsoBy(Aggregate aggregate, List<Expr> keys) {
        List<String> names = new ArrayList<>(aggregate.names());
        names.addAll(
                aggregate.keys().size(),
                project(aggregate.input(), keys).fields().stream()
                        .map(Field::name)
                        .toList());
        return new Aggregate(
                aggregate.input(), concat(aggregate.keys(), keys), aggregate.calls(), aggregate.grouping(), names);
    }

    /** The plainest join: the optimizer finds its keys and chooses its build side. */
    public static PlanNode join(PlanNode left, PlanNode right, Join.Kind kind, List<Expr> conditions) {
        return new Join(left, right, kind, List.of(), conditions, Join.Side.RIGHT);
    }

    public Expr call(String name, Expr... operands) {
        ScalarFunction function = functions.scalar(
                name,
                Stream.of(operands).map(operand -> Argument.of(operand.type())).toList());
        List<DataType> parameters = function.signature().parameters();
        return new Expr.Call(
                function,
                IntStream.range(0, operands.length)
                        .mapToObj(i -> cast(operands[i], parameters.get(i)))
                        .toList());
    }

    public Expr cast(Expr value, DataType type) {
        return value.type().equals(type)
                ? value
                : new Expr.Call(functions.cast(value.type(), type, false), List.of(value));
    }

    /** Conditions that each pair of values is equal, or both NULL. */
    public List<Expr> same(List<Expr> left, List<Expr> right) {
        return IntStream.range(0, left.size())
                .mapToObj(i -> call("not", call("is distinct from", left.get(i), right.get(i))))
                .toList();
    }

    /** Adds a column that counts the rows of each partition from 1. */
    public PlanNode numbered(PlanNode input, List<Integer> partition, List<SortKey> order) {
        Window.Frame all = new Window.Frame(new Window.Bound.Unbounded(), new Window.Bound.Unbounded());
        Window.Call number = new Window.Call(
                functions.window("row_number", List.of()), List.of(), all, false, false, Optional.empty());
        return new Window(input, partition, order, List.of(number), List.of("row_number"));
    }
}

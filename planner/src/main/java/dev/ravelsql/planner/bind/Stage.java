package dev.ravelsql.planner.bind;

import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.parser.tree.Ordering;
import dev.ravelsql.planner.decorrelate.Decorrelator;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanBuilder;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A plan that gains columns as the {@link Placeholders} in expressions over it are computed. It never loses one. */
final class Stage {
    private record WindowKeys(List<Integer> partition, List<SortKey> order) {}

    private final Binding binding;
    private final Position position;
    private final Map<Expr, Expr> computed = new HashMap<>();
    private PlanNode plan;

    Stage(Binding binding, PlanNode plan, Position position) {
        this.binding = binding;
        this.plan = plan;
        this.position = position;
    }

    PlanNode plan() {
        return plan;
    }

    /** Subqueries are joins, so the terms around them are applied one by one, in the order of {@link FilterOrder}. */
    Stage filter(List<Expr> conditions) {
        if (conditions.stream().noneMatch(Placeholders::hasSubquery)) {
            plan = Filter.over(plan, compute(conditions));
            return this;
        }
        List<Expr> terms = PlanBuilder.conjuncts(
                conditions.stream().map(condition -> is(condition, true)).toList());
        for (List<Expr> step : new FilterOrder(binding.placeholders()).steps(terms)) {
            List<Expr> computable = compute(step);
            plan = Filter.over(plan, computable);
        }
        return this;
    }

    /**
     * A condition that is TRUE just where this one has the given truth. A filter can't tell NULL from FALSE, so IN
     * loses the half that only makes that difference, and NOT IN becomes an AND.
     */
    private Expr is(Expr condition, boolean truth) {
        if (condition instanceof Expr.Logic logic) {
            Expr.Connective connective =
                    (logic.connective() == Expr.Connective.AND) == truth ? Expr.Connective.AND : Expr.Connective.OR;
            return binding.composer()
                    .fold(connective.join(logic.children().stream()
                            .map(term -> is(term, truth))
                            .toList()));
        }
        if (condition instanceof Expr.Constant) {
            return Expr.Constant.of(condition.equals(Expr.Constant.of(truth)));
        }
        if (Calls.name(condition).equals("not") && Placeholders.hasSubquery(condition)) {
            return is(condition.children().getFirst(), !truth);
        }
        return truth ? condition : binding.builder().call("not", condition);
    }

    List<Expr> compute(List<Expr> expressions) {
        return expressions.stream().map(this::compute).toList();
    }

    /** The expression with no placeholders. Those of windows must have been through {@link #addWindows}. */
    Expr compute(Expr expression) {
        Expr known = computed.isEmpty() || expression instanceof Expr.Constant ? null : computed.get(expression);
        if (known != null) {
            return known;
        }
        if (!Placeholders.isSubquery(expression)) {
            return expression.mapChildren(this::compute);
        }
        Placeholders.Subquery subquery =
                (Placeholders.Subquery) binding.placeholders().work(expression);
        List<Expr> operands = Placeholders.operands(expression);
        addColumns(
                operands.stream().filter(operand -> !operand.isDeterministic()).toList());
        Map<Integer, Expr> arguments = new HashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            arguments.put(subquery.slots().get(i), compute(operands.get(i)));
        }
        Decorrelator.Joined joined =
                binding.joinDependent(plan, subquery.plan(), subquery.kind(), arguments, subquery.position());
        plan = joined.plan();
        Expr value = joined.values().getFirst();
        if (!(value instanceof Expr.Leaf)) {
            plan = PlanBuilder.append(plan, List.of(value));
            value = PlanBuilder.columns(plan).getLast();
        }
        computed.put(expression, value);
        return value;
    }

    /** Computes the window calls in these expressions, with one node for all that share their keys. */
    void addWindows(List<Expr> expressions) {
        Map<WindowKeys, List<Expr>> byKeys = new LinkedHashMap<>();
        for (Expr call : expressions.stream()
                .flatMap(Expr::nodes)
                .filter(Placeholders::isWindow)
                .distinct()
                .toList()) {
            Placeholders.Windowed work =
                    (Placeholders.Windowed) binding.placeholders().work(call);
            int split = work.partitionKeys();
            List<Integer> keys = addColumns(
                    Placeholders.operands(call).subList(0, split + work.order().size()));
            List<SortKey> order = sortKeys(keys.subList(split, keys.size()), work.order());
            byKeys.computeIfAbsent(new WindowKeys(keys.subList(0, split), order), _ -> new ArrayList<>())
                    .add(call);
        }
        byKeys.forEach(this::addWindow);
    }

    /** Keeps the first row, in this order, of those that agree in the keys. */
    void keepFirst(List<Expr> keys, List<Expr> order, List<Ordering.Direction> directions) {
        List<Integer> partition = addColumns(keys);
        List<SortKey> sortKeys = sortKeys(addColumns(order), directions);
        PlanNode numbered = binding.builder().numbered(plan, partition, sortKeys);
        Expr one = new Expr.Constant(Value.of(1), IntegerType.BIGINT);
        plan = new Filter(
                numbered,
                List.of(binding.builder()
                        .call("=", PlanBuilder.columns(numbered).getLast(), one)));
    }

    static List<SortKey> sortKeys(List<Integer> columns, List<Ordering.Direction> directions) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new SortKey(
                        columns.get(i),
                        directions.get(i).descending(),
                        directions.get(i).nullsFirst()))
                .toList();
    }

    private void addWindow(WindowKeys keys, List<Expr> placeholders) {
        List<Window.Call> calls = new ArrayList<>();
        for (Expr placeholder : placeholders) {
            List<Expr> operands = compute(Placeholders.operands(placeholder));
            Window.Call template =
                    ((Placeholders.Windowed) binding.placeholders().work(placeholder)).call();
            calls.add(PlanExpressions.map(template, column -> operands.get(((Expr.ColumnRef) column).index())));
        }
        int width = plan.width();
        List<String> names =
                calls.stream().map(call -> call.function().signature().name()).toList();
        plan = binding.limits().check(new Window(plan, keys.partition(), keys.order(), calls, names), position);
        for (int i = 0; i < calls.size(); i++) {
            computed.put(
                    placeholders.get(i),
                    new Expr.ColumnRef(width + i, calls.get(i).type()));
        }
    }

    /** Makes each expression a column, and gives their indexes. */
    List<Integer> addColumns(List<Expr> expressions) {
        List<Expr> values = compute(expressions);
        int width = plan.width();
        Map<Expr, Integer> added = new LinkedHashMap<>();
        List<Integer> indexes = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            Expr value = values.get(i);
            indexes.add(
                    value instanceof Expr.ColumnRef column
                            ? column.index()
                            : added.computeIfAbsent(value, _ -> width + added.size()));
            computed.put(expressions.get(i), new Expr.ColumnRef(indexes.getLast(), value.type()));
        }
        plan = binding.limits().check(PlanBuilder.append(plan, List.copyOf(added.keySet())), position);
        return indexes;
    }
}

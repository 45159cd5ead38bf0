package dev.ravelsql.planner.bind;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.parser.tree.Expression;
import dev.ravelsql.parser.tree.Identifier;
import dev.ravelsql.parser.tree.Ordering;
import dev.ravelsql.parser.tree.QualifiedName;
import dev.ravelsql.parser.tree.SelectBlock;
import dev.ravelsql.planner.bind.BoundRelation.NamedColumn;
import dev.ravelsql.planner.explain.ExpressionPrinter;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Binds one SELECT and its ORDER BY. */
final class SelectBinder {
    private static final int MOST_COLUMNS = 10_000;

    private record Item(String name, Operand operand) {}

    private record OrderKey(Expr expression, Position position, Ordering.Direction direction) {}

    private final Composer composer;
    private final BoundRelation from;
    private final Scope scope;
    private final SelectNames names;
    private final List<Item> items = new ArrayList<>();

    SelectBinder(Composer composer, List<Expr.Constant> parameters, BoundRelation from) {
        this.composer = composer;
        this.from = from;
        this.scope = new Scope(from.columns());
        this.names = new SelectNames(composer, parameters, scope);
    }

    /** The plan may have more fields than the relation has columns: the rest are there to be sorted by. */
    BoundRelation bind(SelectBlock select, Ordering ordering) {
        select.items().forEach(this::addItem);
        PlanNode plan = from.plan();
        if (select.where().isPresent()) {
            plan = new Filter(
                    plan,
                    List.of(names.forRows("WHERE").condition(select.where().get())));
        }
        Groups groups = new Groups(keys(select.grouping()), scope.size());
        boolean explicitGroups = !(select.grouping() instanceof SelectBlock.Ungrouped)
                || select.having().isPresent();
        Function<Expression, Operand> afterGrouping =
                explicitGroups || !names.aggregates().isEmpty()
                        ? afterGrouping(groups)
                        : names.forGroups((_, _) -> false)::bind;
        Optional<Expr> having = select.having()
                .map(afterGrouping)
                .map(condition -> composer.convert(condition, Primitive.BOOLEAN).checked());
        List<OrderKey> order = orderKeys(ordering, afterGrouping);

        UnaryOperator<Expr> restate = UnaryOperator.identity();
        if (explicitGroups || !names.aggregates().isEmpty()) {
            restate = expression -> groups.restate(expression, this::refuseUngrouped);
            plan = groups.aggregate(plan, names.aggregates());
        }
        if (having.isPresent()) {
            plan = new Filter(plan, List.of(restate.apply(having.get())));
        }
        return new BoundRelation(output(plan, restate, select.distinct(), order), columns());
    }

    private void addItem(SelectBlock.Item item) {
        switch (item) {
            case SelectBlock.Star(Position position, Optional<QualifiedName> table) -> {
                List<Integer> columns =
                        scope.columnsOf(table.map(QualifiedName::texts).orElse(List.of()), position);
                if (columns.isEmpty()) {
                    throw Errors.invalid(position, "There are no columns for * to select. Is FROM missing?");
                }
                columns.forEach(number -> addItem(scope.column(number).name(), names.column(number, position)));
            }
            case SelectBlock.Single(Expression expression, Optional<Identifier> alias) -> {
                Operand operand = names.forGroups((_, _) -> false).bind(expression);
                addItem(alias.map(Identifier::text).orElseGet(() -> defaultName(expression)), operand);
                alias.ifPresent(name -> names.addAlias(name.text(), operand));
            }
        }
    }

    private void addItem(String name, Operand operand) {
        if (items.size() == MOST_COLUMNS) {
            throw new RavelException(
                    ErrorCode.LIMIT_EXCEEDED,
                    operand.position(),
                    "The query selects more than " + MOST_COLUMNS + " columns, which is the limit.");
        }
        items.add(new Item(name, operand.firm()));
    }

    private String defaultName(Expression expression) {
        if (expression instanceof Expression.Name(var _, QualifiedName name)) {
            return scope.find(name)
                    .map(number -> scope.column(number).name())
                    .orElse(name.parts().getLast().text());
        }
        return ResultNames.of(expression);
    }

    private List<Expr> keys(SelectBlock.Grouping grouping) {
        return switch (grouping) {
            case SelectBlock.Ungrouped _ -> List.of();
            case SelectBlock.GroupByAll _ ->
                selected().stream()
                        .filter(item -> !names.hasAggregate(item)
                                && item.columns().findAny().isPresent())
                        .toList();
            case SelectBlock.GroupBy(List<Expression> keys) ->
                keys.stream().map(this::key).toList();
        };
    }

    private Expr key(Expression key) {
        boolean column =
                key instanceof Expression.Name name && scope.find(name.name()).isPresent();
        return (column ? Optional.<Operand>empty() : itemNamedBy(key, "GROUP BY"))
                .map(item -> names.requireNoAggregate(item, "GROUP BY"))
                .orElseGet(() -> names.forRows("GROUP BY").bind(key))
                .checked();
    }

    /** The item of the select list that a key gives by its number or its alias. */
    private Optional<Operand> itemNamedBy(Expression key, String clause) {
        Optional<Operand> item = key instanceof Expression.Name name ? names.alias(name.name()) : Optional.empty();
        if (key instanceof Expression.NumberLiteral(Position position, String text)) {
            if (!(Literals.number(text, position).expr()
                            instanceof Expr.Constant(Value.Int(long number), IntegerType _))
                    || number < 1
                    || number > items.size()) {
                throw Errors.invalid(
                        position,
                        "A number in " + clause + " names a selected column, so it runs from 1 to " + items.size()
                                + ".");
            }
            item = Optional.of(items.get((int) number - 1).operand().at(position));
        }
        return item.map(operand -> composer.repeat(operand, key.position()));
    }

    /**
     * After grouping, a name means its column only as part of a key, and its alias elsewhere. Which mentions are parts
     * of keys shows only once they are bound, so an expression that has others is bound again.
     */
    private Function<Expression, Operand> afterGrouping(Groups groups) {
        Set<Integer> inKeys =
                groups.keys().stream().flatMapToInt(Expr::columns).boxed().collect(Collectors.toSet());
        return expression -> {
            Set<Position> loose = new HashSet<>();
            ExpressionBinder binder =
                    names.forGroups((column, mention) -> !inKeys.contains(column) || loose.contains(mention));
            Operand first = binder.bind(expression);
            groups.restate(first.expr(), column -> loose.add(names.mention(column)));
            return loose.isEmpty() ? first : binder.bind(expression);
        };
    }

    private List<OrderKey> orderKeys(Ordering ordering, Function<Expression, Operand> bind) {
        return switch (ordering) {
            case Ordering.ByAll(Ordering.Direction direction) ->
                items.stream()
                        .map(Item::operand)
                        .map(item -> new OrderKey(item.expr(), item.position(), direction))
                        .toList();
            case Ordering.ByKeys(List<Ordering.Key> keys) ->
                keys.stream()
                        .map(key -> new OrderKey(
                                itemNamedBy(key.expression(), "ORDER BY")
                                        .orElseGet(() -> bind.apply(key.expression()))
                                        .checked(),
                                key.expression().position(),
                                key.direction()))
                        .toList();
        };
    }

    /** Computes the select list and the sort keys, then sorts. */
    private PlanNode output(PlanNode input, UnaryOperator<Expr> restate, boolean distinct, List<OrderKey> order) {
        List<Expr> outputs = selected().stream().map(restate).collect(Collectors.toCollection(ArrayList::new));
        PlanNode plan = input;
        Optional<Groups> rows = distinct ? Optional.of(new Groups(outputs, Integer.MAX_VALUE)) : Optional.empty();
        if (rows.isPresent()) {
            plan = rows.get().aggregate(plan, List.of());
            outputs.replaceAll(output -> rows.get().restate(output, _ -> {}));
        }
        List<String> labels = items.stream().map(Item::name).collect(Collectors.toCollection(ArrayList::new));
        Map<Expr, Integer> numbers = new HashMap<>();
        for (int i = 0; i < outputs.size(); i++) {
            numbers.putIfAbsent(outputs.get(i), i);
        }
        ExpressionPrinter printer = new ExpressionPrinter(plan.fields());
        List<SortKey> sortKeys = new ArrayList<>();
        for (OrderKey key : order) {
            Expr grouped = restate.apply(key.expression());
            Expr expression = rows.map(unique -> unique.restate(grouped, _ -> {
                        throw Errors.invalid(key.position(), "With DISTINCT, ORDER BY can use only what is selected.");
                    }))
                    .orElse(grouped);
            int number = numbers.computeIfAbsent(expression, _ -> {
                outputs.add(expression);
                labels.add(printer.label(expression));
                return outputs.size() - 1;
            });
            sortKeys.add(new SortKey(
                    number, key.direction().descending(), key.direction().nullsFirst()));
        }
        plan = new Project(plan, outputs, labels);
        return sortKeys.isEmpty() ? plan : new Sort(plan, sortKeys);
    }

    private List<Expr> selected() {
        return items.stream().map(item -> item.operand().expr()).toList();
    }

    private List<NamedColumn> columns() {
        return items.stream()
                .map(item -> new NamedColumn(
                        List.of(),
                        item.name(),
                        item.operand().type(),
                        item.operand().expr() instanceof Expr.ColumnRef column && column.index() < scope.size()
                                ? scope.column(column.index()).source()
                                : Optional.empty()))
                .toList();
    }

    private void refuseUngrouped(Expr.ColumnRef column) {
        throw Errors.invalid(
                names.mention(column),
                "Column " + Names.quoteIfNeeded(scope.column(column.index()).name())
                        + " must be in GROUP BY or inside an aggregate.");
    }
}

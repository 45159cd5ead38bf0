package dev.ravelsql.planner.bind;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.spi.GridTable;
import dev.ravelsql.core.spi.RowTable;
import dev.ravelsql.core.spi.Table;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.parser.tree.Expression;
import dev.ravelsql.parser.tree.Identifier;
import dev.ravelsql.parser.tree.QualifiedName;
import dev.ravelsql.parser.tree.Query;
import dev.ravelsql.parser.tree.Relation;
import dev.ravelsql.parser.tree.SelectBlock;
import dev.ravelsql.parser.tree.Statement;
import dev.ravelsql.planner.Catalog;
import dev.ravelsql.planner.bind.BoundRelation.NamedColumn;
import dev.ravelsql.planner.expression.ConstantFolder;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.ReadRows;
import dev.ravelsql.planner.plan.Scan;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Resolves the names and types of a query, and gives the plainest plan for it. */
public final class QueryBinder {
    /** What a SELECT with no FROM reads. A grid with no axes has one cell. */
    private static final GridTable ONE_ROW = new GridTable("one row", List.of(), List.of(), false);

    private final Catalog catalog;
    private final Composer composer;
    private final Set<Catalog.View> openViews = new HashSet<>();
    private final List<Expr.Constant> parameters;

    public QueryBinder(
            Catalog catalog, FunctionCatalog functions, ConstantFolder folder, List<Expr.Constant> parameters) {
        this.catalog = catalog;
        this.composer = new Composer(functions, folder);
        this.parameters = List.copyOf(parameters);
    }

    public BoundRelation bind(Query query) {
        SelectBlock select = switch (query.body()) {
            case SelectBlock block -> block;
            case Query inner -> selectAllFrom(inner);
        };
        BoundRelation from = select.from().isPresent() ? bind(select.from().get()) : scan(ONE_ROW, List.of());
        BoundRelation sorted = new SelectBinder(composer, parameters, from).bind(select, query.ordering());
        long offset = rowCount(query.offset(), "OFFSET").orElse(0L);
        long count = rowCount(query.limit(), "LIMIT").orElse(Long.MAX_VALUE);
        PlanNode plan =
                offset == 0 && count == Long.MAX_VALUE ? sorted.plan() : new Limit(sorted.plan(), offset, count);
        return named(plan, sorted.columns());
    }

    public BoundRelation bind(Relation relation) {
        Position at = relation.position();
        return switch (relation) {
            case Relation.Table(var _, QualifiedName name) ->
                Errors.placed(at, () -> catalog.view(name.texts()))
                        .map(view -> view(view, name))
                        .orElseGet(() -> scan(Errors.placed(at, () -> catalog.table(name.texts())), name.texts()));
            case Relation.Location(var _, String location) -> {
                Table table = Errors.placed(at, () -> catalog.location(location));
                yield scan(table, List.of(table.name()));
            }
            case Relation.TableFunction call -> tableFunction(call);
            case Relation.Subquery subquery -> bind(subquery.query());
            case Relation.Aliased aliased -> rename(bind(aliased.relation()), aliased);
        };
    }

    private static SelectBlock selectAllFrom(Query query) {
        Position at = query.position();
        return new SelectBlock(
                at,
                false,
                List.of(new SelectBlock.Star(at, Optional.empty())),
                Optional.of(new Relation.Subquery(at, query)),
                Optional.empty(),
                new SelectBlock.Ungrouped(),
                Optional.empty());
    }

    public PlanNode bind(Statement.Insert insert, List<Field> fields) {
        BoundRelation rows = bind(insert.select().query());
        Position at = insert.select().position();
        List<Integer> targets = InsertColumns.of(insert, fields);
        List<Expr> values = new ArrayList<>();
        fields.forEach(field -> values.add(new Expr.Constant(Value.NULL, field.type())));
        InsertColumns.requireCount(targets.size(), rows.columns().size(), at);
        for (int i = 0; i < targets.size(); i++) {
            Operand value =
                    Operand.of(new Expr.ColumnRef(i, rows.columns().get(i).type()), at);
            values.set(
                    targets.get(i),
                    composer.cast(value, fields.get(targets.get(i)).type(), false, at)
                            .expr());
        }
        return new Project(rows.plan(), values, fields.stream().map(Field::name).toList());
    }

    private BoundRelation view(Catalog.View view, QualifiedName name) {
        if (!openViews.add(view)) {
            throw Errors.invalid(name.position(), "View " + name + " is defined by way of itself.");
        }
        Relation query = new Relation.Subquery(name.position(), view.query());
        BoundRelation bound =
                bind(new Relation.Aliased(name.position(), query, name.parts().getLast(), view.columns()));
        openViews.remove(view);
        return bound;
    }

    private static BoundRelation scan(Table source, List<String> name) {
        List<Integer> all = IntStream.range(0, source.fields().size()).boxed().toList();
        if (!(source instanceof GridTable table)) {
            return new BoundRelation(
                    new ReadRows((RowTable) source, all),
                    source.fields().stream()
                            .map(field -> new NamedColumn(name, field.name(), field.type(), Optional.empty()))
                            .toList());
        }
        return new BoundRelation(
                new Scan(table, all, List.of(), false),
                table.columns().stream()
                        .map(column -> new NamedColumn(name, column.name(), column.type(), Optional.of(column)))
                        .toList());
    }

    private BoundRelation tableFunction(Relation.TableFunction call) {
        String name = call.name().text().toLowerCase(Locale.ROOT);
        List<Expr.Constant> arguments =
                call.arguments().stream().map(this::argument).toList();
        Map<String, Expr.Constant> named = new LinkedHashMap<>();
        for (Relation.NamedArgument argument : call.named()) {
            String key = argument.name().text().toLowerCase(Locale.ROOT);
            if (named.put(key, argument(argument.value())) != null) {
                throw new RavelException(
                        ErrorCode.DUPLICATE_NAME,
                        argument.name().position(),
                        "Argument " + Names.quoteIfNeeded(key) + " is given twice.");
            }
        }
        return scan(Errors.placed(call.position(), () -> catalog.function(name, arguments, named)), List.of(name));
    }

    private Expr.Constant argument(Expression argument) {
        if (argument instanceof Expression.Name(var _, QualifiedName name)) {
            return new Expr.Constant(Value.of(String.join(".", name.texts())), Primitive.VARCHAR);
        }
        return composer.constant(
                withoutColumns(argument, "a table function's argument"), "A table function's argument");
    }

    /** Empty for a missing clause and for NULL. */
    private Optional<Long> rowCount(Optional<Expression> clause, String label) {
        return clause.flatMap(expression -> {
            Operand count = composer.convert(withoutColumns(expression, label), IntegerType.BIGINT);
            if (!(composer.constant(count, label).value() instanceof Value.Int(long rows))) {
                return Optional.empty();
            }
            if (rows < 0) {
                throw new RavelException(ErrorCode.OUT_OF_RANGE, expression.position(), label + " can't be negative.");
            }
            return Optional.of(rows);
        });
    }

    private Operand withoutColumns(Expression expression, String label) {
        ExpressionBinder.Clause constantsOnly = new ExpressionBinder.Clause() {
            @Override
            public Operand name(QualifiedName name) {
                throw Errors.invalid(name.position(), "A column can't be used in " + label + ".");
            }

            @Override
            public Operand aggregate(Expression.Call call) {
                throw Errors.invalid(call.position(), "An aggregate can't be used in " + label + ".");
            }
        };
        return new ExpressionBinder(composer, parameters, constantsOnly).bind(expression);
    }

    private static BoundRelation rename(BoundRelation relation, Relation.Aliased aliased) {
        List<NamedColumn> columns = new ArrayList<>(relation.columns());
        List<Identifier> names = aliased.columns();
        if (names.size() > columns.size()) {
            throw Errors.invalid(
                    names.get(columns.size()).position(),
                    "There are " + names.size() + " names here for " + columns.size() + " columns.");
        }
        for (int i = 0; i < columns.size(); i++) {
            NamedColumn old = columns.get(i);
            String name = i < names.size() ? names.get(i).text() : old.name();
            columns.set(i, new NamedColumn(List.of(aliased.alias().text()), name, old.type(), old.source()));
        }
        return new BoundRelation(relation.plan(), columns);
    }

    /** Drops any fields after the named ones. */
    private static BoundRelation named(PlanNode plan, List<NamedColumn> columns) {
        if (plan.fields().size() == columns.size()) {
            return new BoundRelation(plan, columns);
        }
        List<Expr> kept = IntStream.range(0, columns.size())
                .<Expr>mapToObj(i -> new Expr.ColumnRef(i, columns.get(i).type()))
                .toList();
        return new BoundRelation(
                new Project(plan, kept, columns.stream().map(NamedColumn::name).toList()), columns);
    }
}

package dev.ravelsql.parser;

import static dev.ravelsql.parser.Tokens.identifier;
import static dev.ravelsql.parser.Tokens.identifiers;
import static dev.ravelsql.parser.Tokens.position;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.antlr.SqlParser.ArgumentContext;
import dev.ravelsql.parser.antlr.SqlParser.AttachContext;
import dev.ravelsql.parser.antlr.SqlParser.CreateContext;
import dev.ravelsql.parser.antlr.SqlParser.CreateFromQueryContext;
import dev.ravelsql.parser.antlr.SqlParser.CreateIndexContext;
import dev.ravelsql.parser.antlr.SqlParser.CreateTableContext;
import dev.ravelsql.parser.antlr.SqlParser.DescribeContext;
import dev.ravelsql.parser.antlr.SqlParser.DetachContext;
import dev.ravelsql.parser.antlr.SqlParser.DirectionContext;
import dev.ravelsql.parser.antlr.SqlParser.DropContext;
import dev.ravelsql.parser.antlr.SqlParser.ElementContext;
import dev.ravelsql.parser.antlr.SqlParser.ExplainContext;
import dev.ravelsql.parser.antlr.SqlParser.GroupByContext;
import dev.ravelsql.parser.antlr.SqlParser.IfNotExistsContext;
import dev.ravelsql.parser.antlr.SqlParser.InsertContext;
import dev.ravelsql.parser.antlr.SqlParser.LimitContext;
import dev.ravelsql.parser.antlr.SqlParser.LocationContext;
import dev.ravelsql.parser.antlr.SqlParser.OptionContext;
import dev.ravelsql.parser.antlr.SqlParser.OrderByContext;
import dev.ravelsql.parser.antlr.SqlParser.QueryContext;
import dev.ravelsql.parser.antlr.SqlParser.RelationContext;
import dev.ravelsql.parser.antlr.SqlParser.ResetContext;
import dev.ravelsql.parser.antlr.SqlParser.SelectBlockContext;
import dev.ravelsql.parser.antlr.SqlParser.SelectContext;
import dev.ravelsql.parser.antlr.SqlParser.SelectItemContext;
import dev.ravelsql.parser.antlr.SqlParser.SelectListContext;
import dev.ravelsql.parser.antlr.SqlParser.SetContext;
import dev.ravelsql.parser.antlr.SqlParser.SettingContext;
import dev.ravelsql.parser.antlr.SqlParser.ShowTablesContext;
import dev.ravelsql.parser.antlr.SqlParser.SourceContext;
import dev.ravelsql.parser.antlr.SqlParser.StatementContext;
import dev.ravelsql.parser.antlr.SqlParser.TableContext;
import dev.ravelsql.parser.antlr.SqlParser.TableFunctionContext;
import dev.ravelsql.parser.antlr.SqlParser.TableNameContext;
import dev.ravelsql.parser.tree.Expression;
import dev.ravelsql.parser.tree.Identifier;
import dev.ravelsql.parser.tree.Ordering;
import dev.ravelsql.parser.tree.QualifiedName;
import dev.ravelsql.parser.tree.Query;
import dev.ravelsql.parser.tree.Relation;
import dev.ravelsql.parser.tree.SelectBlock;
import dev.ravelsql.parser.tree.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns ANTLR's tree of a statement into the syntax tree. */
final class StatementBuilder {
    private final Nesting nesting = new Nesting();
    private final Parameters parameters;
    private final ExpressionBuilder expressions;

    StatementBuilder(Parameters parameters) {
        this.parameters = parameters;
        this.expressions = new ExpressionBuilder(nesting, parameters);
    }

    Statement statement(StatementContext context) {
        Position at = position(context);
        return switch (context) {
            case SelectContext select -> select(select.query());
            case ExplainContext explain ->
                new Statement.Explain(at, explain.ANALYZE() != null, select(explain.query()));
            case DescribeContext describe ->
                new Statement.Describe(
                        at,
                        describe.query() == null ? source(describe.source()) : subquery(describe.query()),
                        parameters.count());
            case AttachContext attach -> attach(attach);
            case DetachContext detach -> new Statement.Detach(at, identifier(detach.identifier()));
            case SetContext set ->
                set.setting() == null
                        ? new Statement.ResetSetting(at, identifier(set.identifier()))
                        : new Statement.SetSetting(at, identifier(set.identifier()), setting(set.setting()));
            case ResetContext reset -> new Statement.ResetSetting(at, identifier(reset.identifier()));
            case ShowTablesContext _ -> new Statement.ShowTables(at);
            case CreateTableContext create -> createTable(create);
            case CreateFromQueryContext create -> createFromQuery(create);
            case CreateIndexContext index ->
                new Statement.CreateIndex(
                        at,
                        identifier(index.identifier()),
                        index.ifNotExists() == null ? Statement.IfTaken.FAIL : Statement.IfTaken.KEEP,
                        Tokens.name(index.qualifiedName()),
                        identifiers(index.label()));
            case InsertContext insert ->
                new Statement.Insert(
                        at,
                        Tokens.name(insert.qualifiedName()),
                        identifiers(insert.identifier()),
                        select(insert.query()));
            case DropContext drop ->
                new Statement.Drop(
                        at,
                        drop.TABLE() != null
                                ? Statement.Drop.Kind.TABLE
                                : drop.VIEW() != null ? Statement.Drop.Kind.VIEW : Statement.Drop.Kind.INDEX,
                        Tokens.name(drop.qualifiedName()),
                        drop.EXISTS() != null);
            default -> throw new IllegalStateException("no tree for " + context.getClass());
        };
    }

    private Statement.Select select(QueryContext context) {
        return new Statement.Select(position(context), query(context), parameters.count());
    }

    private static Statement createTable(CreateTableContext context) {
        List<Statement.ColumnDefinition> columns = new ArrayList<>();
        List<Identifier> key = List.of();
        for (ElementContext element : context.element()) {
            if (!element.PRIMARY().isEmpty()) {
                if (!key.isEmpty()) {
                    throw new RavelException(
                            ErrorCode.INVALID_QUERY, position(element), "A table can have only one PRIMARY KEY.");
                }
                key = element.names() == null ? List.of(identifier(element)) : Tokens.names(element.names());
            }
            if (element.type() != null) {
                columns.add(new Statement.ColumnDefinition(
                        identifier(element),
                        ExpressionBuilder.type(element.type()),
                        !element.NOT().isEmpty()));
            }
        }
        return new Statement.CreateTable(
                position(context),
                Tokens.name(context.qualifiedName()),
                ifTaken(context.create(), context.ifNotExists()),
                columns,
                key);
    }

    private Statement createFromQuery(CreateFromQueryContext context) {
        Position at = position(context);
        QualifiedName name = Tokens.name(context.qualifiedName());
        Statement.IfTaken ifTaken = ifTaken(context.create(), context.ifNotExists());
        List<Identifier> columns = Tokens.names(context.names());
        if (context.VIEW() == null) {
            return new Statement.CreateTableAs(at, name, ifTaken, columns, select(context.query()));
        }
        if (parameters.count() > 0) {
            throw new RavelException(ErrorCode.INVALID_QUERY, at, "A view can't have parameters.");
        }
        return new Statement.CreateView(at, name, ifTaken, columns, query(context.query()));
    }

    private static Statement.IfTaken ifTaken(CreateContext create, @Nullable IfNotExistsContext keep) {
        if (keep == null) {
            return create.REPLACE() == null ? Statement.IfTaken.FAIL : Statement.IfTaken.REPLACE;
        }
        if (create.REPLACE() != null) {
            throw new RavelException(
                    ErrorCode.SYNTAX_ERROR, position(keep), "Use OR REPLACE or IF NOT EXISTS, but not both.");
        }
        return Statement.IfTaken.KEEP;
    }

    private static Statement attach(AttachContext context) {
        List<Statement.TableName> tables = new ArrayList<>();
        List<Statement.Option> options = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (OptionContext option : context.option()) {
            if (!seen.add(Tokens.lowerCase(option.getStart()))) {
                throw new RavelException(
                        ErrorCode.DUPLICATE_NAME,
                        position(option),
                        "Option " + identifier(option).text() + " is given twice.");
            }
            for (TableNameContext table : option.tableName()) {
                tables.add(new Statement.TableName(identifier(table.identifier()), identifiers(table.label())));
            }
            if (option.label() != null) {
                String value = option.setting() == null ? "true" : setting(option.setting());
                options.add(new Statement.Option(identifier(option.label()), value));
            }
        }
        return new Statement.Attach(
                position(context),
                Tokens.text(context.STRING()),
                Optional.ofNullable(context.identifier()).map(Tokens::identifier),
                tables,
                options);
    }

    private static String setting(SettingContext context) {
        return (context.getChildCount() > 1 ? "-" : "") + Tokens.text(context.getStop());
    }

    private Query query(QueryContext context) {
        return nesting.within(
                position(context),
                () -> new Query(
                        position(context),
                        context.query() == null ? block(context.selectBlock()) : query(context.query()),
                        context.orderBy() == null ? Ordering.NONE : ordering(context.orderBy()),
                        Optional.ofNullable(context.limit())
                                .map(LimitContext::expression)
                                .map(expressions::build),
                        Optional.ofNullable(context.offset()).map(offset -> expressions.build(offset.expression()))));
    }

    private SelectBlock block(SelectBlockContext context) {
        SelectListContext list = context.selectList();
        return new SelectBlock(
                position(context),
                list != null && list.DISTINCT() != null,
                list == null
                        ? List.of(new SelectBlock.Star(position(context), Optional.empty()))
                        : list.selectItem().stream().map(this::item).toList(),
                Optional.ofNullable(context.relation()).map(this::relation),
                Optional.ofNullable(context.where).map(expressions::build),
                context.groupBy() == null ? new SelectBlock.Ungrouped() : grouping(context.groupBy()),
                Optional.ofNullable(context.having).map(expressions::build));
    }

    private SelectBlock.Item item(SelectItemContext context) {
        if (context.expression() == null) {
            return new SelectBlock.Star(
                    position(context),
                    Optional.ofNullable(context.qualifiedName()).map(Tokens::name));
        }
        return new SelectBlock.Single(
                expressions.build(context.expression()),
                context.getChildCount() > 1 ? Optional.of(identifier(context.getStop())) : Optional.empty());
    }

    private SelectBlock.Grouping grouping(GroupByContext context) {
        if (context.ALL() != null) {
            return new SelectBlock.GroupByAll();
        }
        return new SelectBlock.GroupBy(
                context.expressions() == null ? List.of() : expressions.list(context.expressions()));
    }

    private Ordering ordering(OrderByContext context) {
        if (context.ALL() != null) {
            return new Ordering.ByAll(direction(context.direction()));
        }
        return new Ordering.ByKeys(context.sortKey().stream()
                .map(key -> new Ordering.Key(expressions.build(key.expression()), direction(key.direction())))
                .toList());
    }

    private static Ordering.Direction direction(DirectionContext context) {
        return new Ordering.Direction(context.DESC() != null, context.FIRST() != null);
    }

    private Relation relation(RelationContext context) {
        Relation relation = context.query() == null ? source(context.source()) : subquery(context.query());
        return context.alias == null
                ? relation
                : new Relation.Aliased(
                        position(context), relation, identifier(context.alias), identifiers(context.label()));
    }

    private Relation subquery(QueryContext context) {
        return new Relation.Subquery(position(context), query(context));
    }

    private Relation source(SourceContext context) {
        return switch (context) {
            case LocationContext location -> new Relation.Location(position(context), Tokens.text(location.STRING()));
            case TableContext table -> new Relation.Table(position(context), Tokens.name(table.qualifiedName()));
            case TableFunctionContext call -> tableFunction(call);
            default -> throw new IllegalStateException("no tree for " + context.getClass());
        };
    }

    private Relation tableFunction(TableFunctionContext context) {
        List<Expression> positional = new ArrayList<>();
        List<Relation.NamedArgument> named = new ArrayList<>();
        for (ArgumentContext argument : context.argument()) {
            Expression value = expressions.build(argument.expression());
            if (argument.label() != null) {
                named.add(new Relation.NamedArgument(identifier(argument.label()), value));
            } else if (named.isEmpty()) {
                positional.add(value);
            } else {
                throw new RavelException(
                        ErrorCode.SYNTAX_ERROR, position(argument), "Arguments with no name must come first.");
            }
        }
        return new Relation.TableFunction(position(context), identifier(context.identifier()), positional, named);
    }
}

package dev.ravelsql.planner.bind;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.tree.Expression;
import dev.ravelsql.parser.tree.Identifier;
import dev.ravelsql.parser.tree.QualifiedName;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What names and aggregate calls mean in the clauses of one SELECT.
 *
 * <p>Every clause is bound over the same row: the columns of FROM, then one more for each distinct aggregate call.
 * {@link Groups} later restates expressions over the result of grouping.
 */
final class SelectNames {
    private final Composer composer;
    private final List<Expr.Constant> parameters;
    private final Scope scope;
    private final NameIndex<Operand> aliases = new NameIndex<>();
    private final Map<Aggregate.Call, Integer> aggregates = new LinkedHashMap<>();
    private final IdentityHashMap<Expr.ColumnRef, Position> mentions = new IdentityHashMap<>();

    SelectNames(Composer composer, List<Expr.Constant> parameters, Scope scope) {
        this.composer = composer;
        this.parameters = parameters;
        this.scope = scope;
    }

    /** For a clause that sees single rows. The label names it in errors. */
    ExpressionBinder forRows(String label) {
        return new ExpressionBinder(composer, parameters, new ExpressionBinder.Clause() {
            @Override
            public Operand name(QualifiedName name) {
                return requireNoAggregate(resolve(name, (_, _) -> false), label);
            }

            @Override
            public Operand aggregate(Expression.Call call) {
                throw misplacedAggregate(call.position(), label);
            }
        });
    }

    /** For a clause that may call aggregates. */
    ExpressionBinder forGroups(Precedence precedence) {
        return new ExpressionBinder(composer, parameters, new ExpressionBinder.Clause() {
            @Override
            public Operand name(QualifiedName name) {
                return resolve(name, precedence);
            }

            @Override
            public Operand aggregate(Expression.Call call) {
                return collect(call);
            }
        });
    }

    /** Settles a name that is both a column and an alias. */
    @FunctionalInterface
    interface Precedence {
        boolean aliasWins(int column, Position mention);
    }

    void addAlias(String name, Operand operand) {
        aliases.add(name, operand);
    }

    Optional<Operand> alias(QualifiedName name) {
        List<Operand> found =
                name.parts().size() == 1 ? aliases.find(name.parts().getFirst().text()) : List.of();
        return found.isEmpty() ? Optional.empty() : Optional.of(found.getLast().at(name.position()));
    }

    Operand column(int number, Position position) {
        Expr.ColumnRef column = new Expr.ColumnRef(number, scope.column(number).type());
        mentions.put(column, position);
        return Operand.of(column, position);
    }

    /** Where in the text this very reference to a column of FROM was written. */
    Position mention(Expr.ColumnRef column) {
        return requireNonNull(mentions.get(column));
    }

    List<Aggregate.Call> aggregates() {
        return List.copyOf(aggregates.keySet());
    }

    boolean hasAggregate(Expr expression) {
        return !aggregates.isEmpty() && expression.columns().anyMatch(column -> column >= scope.size());
    }

    Operand requireNoAggregate(Operand operand, String label) {
        if (hasAggregate(operand.expr())) {
            throw misplacedAggregate(operand.position(), label);
        }
        return operand;
    }

    private Operand resolve(QualifiedName name, Precedence precedence) {
        Position at = name.position();
        Optional<Integer> column = scope.find(name);
        Optional<Operand> alias = alias(name);
        if (column.isPresent() && (alias.isEmpty() || !precedence.aliasWins(column.get(), at))) {
            return column(column.get(), at);
        }
        Operand aliased = composer.repeat(alias.orElseThrow(() -> unknown(name)), at);
        if (!aliased.expr().isDeterministic()) {
            throw Errors.invalid(
                    at, name + " would have a new value each time it is used. Compute it in a subquery in FROM.");
        }
        return aliased;
    }

    private Operand collect(Expression.Call call) {
        if (call.star() && !call.name().equals("count")) {
            throw Errors.invalid(call.position(), "Only count takes *.");
        }
        Aggregate.Call bound = composer.aggregate(
                call,
                forRows("another aggregate").bind(call.arguments()),
                call.filter().map(forRows("FILTER")::condition));
        aggregates.putIfAbsent(bound, aggregates.size());
        int number = scope.size() + requireNonNull(aggregates.get(bound));
        return Operand.of(new Expr.ColumnRef(number, bound.type()), call.position());
    }

    private RavelException unknown(QualifiedName name) {
        Identifier last = name.parts().getLast();
        List<String> known = new ArrayList<>();
        List<String> table = name.texts().subList(0, name.parts().size() - 1);
        scope.columnsOf(table, name.position())
                .forEach(number -> known.add(scope.column(number).name()));
        if (table.isEmpty()) {
            known.addAll(aliases.names());
        }
        // What follows a scheme may be a secret.
        boolean url = last.text().contains("://");
        String missing = url ? "There is no such column." : "There is no column " + name + ".";
        String hint =
                last.quoted() && table.isEmpty() ? " Double quotes make a name; a string takes single quotes." : "";
        return new RavelException(
                ErrorCode.UNKNOWN_NAME, last.position(), missing + Names.suggestion(last.text(), known) + hint);
    }

    private static RavelException misplacedAggregate(Position position, String label) {
        String hint = label.equals("WHERE") ? " Use HAVING to filter groups." : "";
        return Errors.invalid(position, "An aggregate can't be used in " + label + "." + hint);
    }
}

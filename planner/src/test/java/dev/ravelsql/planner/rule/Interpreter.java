package dev.ravelsql.planner.rule;

import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.ReadRows;
import dev.ravelsql.planner.plan.SavedRows;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.Window;
import dev.ravelsql.planner.plan.WithRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** Runs a plan over small integers row by row, as its nodes' comments define it. Truths are 0 and 1. */
final class Interpreter {
    /** A sum above this overflows. */
    static final long LARGEST = 5;

    static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Map<String, List<List<Long>>> tables;
    private final Map<Integer, List<List<Long>>> slots = new HashMap<>();

    Interpreter(Map<String, List<List<Long>>> tables) {
        this.tables = tables;
    }

    List<List<Long>> run(PlanNode node) {
        return switch (node) {
            case ReadRows read -> map(tables.get(read.table().name()), row -> map(read.columns(), row::get));
            case SavedRows saved -> slots.get(saved.slot());
            case Filter filter ->
                run(filter.input()).stream()
                        .filter(row -> meets(filter.conditions(), row))
                        .toList();
            case Project project -> map(run(project.input()), row -> values(project.expressions(), row));
            case Aggregate aggregate ->
                map(run(aggregate.input()), row -> values(aggregate.keys(), row)).stream()
                        .distinct()
                        .toList();
            case Union union ->
                union.inputs().stream().flatMap(input -> run(input).stream()).toList();
            case Join join -> join(join);
            case Window window -> {
                List<List<Long>> rows = run(window.input());
                int key = window.partition().getFirst();
                // The size of its partition shows any row that was dropped too early.
                yield map(
                        rows,
                        row -> Expressions.concat(
                                row,
                                List.of(rows.stream()
                                        .filter(other -> Objects.equals(other.get(key), row.get(key)))
                                        .count())));
            }
            case WithRows with -> {
                slots.put(with.slot(), run(with.query()));
                yield run(with.body());
            }
            case Limit(var _, var _, long count) when count == 0 -> List.of();
            default -> throw new AssertionError(node);
        };
    }

    private List<List<Long>> join(Join join) {
        List<List<Long>> lefts = run(join.left());
        List<List<Long>> rights = run(join.right());
        List<List<Long>> rows = new ArrayList<>();
        Set<List<Long>> matched = new HashSet<>();
        for (List<Long> left : lefts) {
            List<List<Long>> matches = rights.stream()
                    .filter(right -> join.keys().stream().allMatch(key -> equal(key, left, right))
                            && meets(join.conditions(), Expressions.concat(left, right)))
                    .toList();
            matched.addAll(matches);
            List<List<Long>> padded = matches.isEmpty() ? List.of(nulls(join.right())) : matches;
            List<List<Long>> added = switch (join.kind()) {
                case INNER -> matches;
                case LEFT, FULL -> padded;
                case SINGLE -> {
                    if (matches.size() > 1) {
                        throw new Failure();
                    }
                    yield padded;
                }
                case SEMI -> matches.isEmpty() ? List.of() : List.of(List.of());
                case ANTI -> matches.isEmpty() ? List.of(List.of()) : List.of();
                case MARK -> List.of(List.of(truth(!matches.isEmpty())));
            };
            added.forEach(more -> rows.add(Expressions.concat(left, more)));
        }
        rights.stream()
                .filter(right -> join.kind() == Join.Kind.FULL && !matched.contains(right))
                .forEach(right -> rows.add(Expressions.concat(nulls(join.left()), right)));
        return rows;
    }

    private static List<Long> nulls(PlanNode node) {
        return Collections.nCopies(node.width(), null);
    }

    private static boolean equal(Join.Key key, List<Long> left, List<Long> right) {
        Long value = value(key.left(), left);
        return Objects.equals(value, value(key.right(), right)) && (value != null || key.nullsMatch());
    }

    /** A condition fails only for a row that all the others keep. */
    private static boolean meets(List<Expr> conditions, List<Long> row) {
        boolean failed = false;
        for (Expr condition : conditions) {
            try {
                if (!Objects.equals(value(condition, row), 1L)) {
                    return false;
                }
            } catch (Failure _) {
                failed = true;
            }
        }
        if (failed) {
            throw new Failure();
        }
        return true;
    }

    private static List<Long> values(List<Expr> expressions, List<Long> row) {
        return map(expressions, expression -> value(expression, row));
    }

    private static Long value(Expr expression, List<Long> row) {
        return switch (expression) {
            case Expr.ColumnRef column -> row.get(column.index());
            case Expr.Constant(Value.Int(long value), var _) -> value;
            case Expr.Constant(Value.Bool(boolean value), var _) -> truth(value);
            case Expr.Constant _ -> null;
            case Expr.Coalesce(List<Expr> children) ->
                children.stream()
                        .map(child -> value(child, row))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
            case Expr.Logic(Expr.Connective connective, List<Expr> terms) -> {
                Long deciding = truth(connective == Expr.Connective.OR);
                Long result = 1 - deciding;
                for (int i = 0; i < terms.size() && !deciding.equals(result); i++) {
                    Long term = value(terms.get(i), row);
                    result = term == null || term.equals(deciding) ? term : result;
                }
                yield result;
            }
            case Expr.Call call -> apply(Calls.name(call), values(call.children(), row));
            default -> throw new AssertionError(expression);
        };
    }

    private static Long apply(String name, List<Long> arguments) {
        Long a = arguments.getFirst();
        Long b = arguments.getLast();
        if (name.startsWith("is ")) {
            return truth(name.equals("is null") ? a == null : !Objects.equals(a, b));
        }
        if (a == null || b == null || (name.equals("try +") && a + b > LARGEST)) {
            return null;
        }
        if (name.equals("+") && a + b > LARGEST) {
            throw new Failure();
        }
        return switch (name) {
            case "+", "try +" -> a + b;
            case "%" -> a % b;
            case "=" -> truth(a.equals(b));
            case "<" -> truth(a < b);
            case "not" -> 1 - a;
            default -> throw new AssertionError(name);
        };
    }

    private static long truth(boolean value) {
        return value ? 1 : 0;
    }

    private static <A, B> List<B> map(List<A> list, Function<A, B> function) {
        return list.stream().map(function).toList();
    }
}

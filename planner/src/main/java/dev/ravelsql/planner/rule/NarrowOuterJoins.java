package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** An outer join need not pad a row with NULLs if a filter or a join above it then drops that row. */
final class NarrowOuterJoins implements Rule {
    /** Says whether rows are dropped in which the columns from one number up to another are all NULL. */
    @FunctionalInterface
    private interface Rejection {
        boolean test(int from, int to);

        default Rejection shifted(int offset) {
            return (from, to) -> test(from + offset, to + offset);
        }
    }

    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Filter(PlanNode input, List<Expr> conditions)) {
            return narrow(input, by(conditions)).map(narrowed -> new Filter(narrowed, conditions));
        }
        return node instanceof Join join
                ? narrowInputs(
                        join,
                        join.dropsUnmatched(Join.Side.LEFT),
                        join.dropsUnmatched(Join.Side.RIGHT),
                        (from, to) -> by(join.conditions()).test(from, to) || byKeys(join, from, to))
                : Optional.empty();
    }

    private static Optional<PlanNode> narrow(PlanNode node, Rejection rejects) {
        if (node instanceof AsOfJoin join
                && join.keepUnmatched()
                && rejects.test(join.left().width(), join.width())) {
            return Optional.of(
                    new AsOfJoin(join.left(), join.right(), join.keys(), join.nearest(), join.inequality(), false));
        }
        if (!(node instanceof Join join)) {
            return Optional.empty();
        }
        Join.Kind kind = join.kind();
        if (kind == Join.Kind.FULL && rejects.test(0, join.left().width())) {
            return Optional.of(join.withKind(Join.Kind.LEFT));
        }
        if ((kind == Join.Kind.FULL || kind == Join.Kind.LEFT)
                && rejects.test(join.left().width(), join.width())) {
            return Optional.of(kind == Join.Kind.LEFT ? join.withKind(Join.Kind.INNER) : keepingRight(join));
        }
        return narrowInputs(join, kind != Join.Kind.FULL, kind == Join.Kind.INNER, rejects);
    }

    private static Optional<PlanNode> narrowInputs(Join join, boolean left, boolean right, Rejection rejects) {
        Optional<PlanNode> narrowed = left ? narrow(join.left(), rejects) : Optional.empty();
        if (narrowed.isPresent() || !right || join.right().inputs().size() < 2) {
            return narrowed.map(input -> join.withInputs(List.of(input, join.right())));
        }
        return narrow(join.right(), rejects.shifted(join.left().width()))
                .map(input -> join.withInputs(List.of(join.left(), input)));
    }

    /** The RIGHT JOIN of the same inputs. */
    private static PlanNode keepingRight(Join join) {
        int leftWidth = join.left().width();
        int rightWidth = join.right().width();
        IntUnaryOperator swap = column -> column < leftWidth ? column + rightWidth : column - leftWidth;
        Join swapped = new Join(
                /* left= */ join.right(),
                /* right= */ join.left(),
                Join.Kind.LEFT,
                join.keys().stream()
                        .map(key -> new Join.Key(/* left= */ key.right(), /* right= */ key.left(), key.nullsMatch()))
                        .toList(),
                join.conditions().stream()
                        .map(condition -> condition.renumberColumns(swap))
                        .toList(),
                join.build());
        return Project.picking(
                swapped, IntStream.range(0, join.width()).map(swap).boxed().toList());
    }

    private static Rejection by(List<Expr> conditions) {
        return (from, to) -> conditions.stream().anyMatch(condition -> isNeverTrue(condition, from, to));
    }

    private static boolean byKeys(Join join, int from, int to) {
        int leftWidth = join.left().width();
        return join.keys().stream()
                .anyMatch(key -> !key.nullsMatch()
                        && (isNull(key.left(), from, to) || isNull(key.right(), from - leftWidth, to - leftWidth)));
    }

    private static boolean isNeverTrue(Expr condition, int from, int to) {
        if (condition instanceof Expr.Logic(Expr.Connective connective, List<Expr> terms)) {
            return connective == Expr.Connective.AND
                    ? terms.stream().anyMatch(term -> isNeverTrue(term, from, to))
                    : terms.stream().allMatch(term -> isNeverTrue(term, from, to));
        }
        return isNull(
                Calls.name(condition).equals("is not null")
                        ? condition.children().getFirst()
                        : condition,
                from,
                to);
    }

    private static boolean isNull(Expr expression, int from, int to) {
        List<Expr> children = expression.children();
        return switch (expression) {
            case Expr.ColumnRef column -> column.index() >= from && column.index() < to;
            case Expr.Call call -> {
                for (int i = 0; i < children.size(); i++) {
                    if (Calls.passesNull(call, i) && isNull(children.get(i), from, to)) {
                        yield true;
                    }
                }
                yield false;
            }
            case Expr.Logic _, Expr.Coalesce _ -> children.stream().allMatch(child -> isNull(child, from, to));
            case Expr.Constant _, Expr.Parameter _, Expr.Case _ -> false;
        };
    }
}

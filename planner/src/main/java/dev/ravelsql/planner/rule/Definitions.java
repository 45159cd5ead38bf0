package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.stream.IntStream;

/** The expressions behind a node's columns, and whether they may be written in place of references to them. */
final class Definitions {
    /** How many nodes a rewrite may add. Without a bound, stacked projections would double at each level. */
    private static final int MOST_GROWTH = 128;

    private record Definition(Expr expression, long size, int depth, boolean deterministic) {}

    private final List<Definition> definitions;

    Definitions(List<Expr> expressions) {
        definitions = expressions.stream()
                .map(expression -> new Definition(
                        expression, expression.nodes().count(), expression.depth(), expression.isDeterministic()))
                .toList();
    }

    /** Whether an expression may have copies of the definitions, which also stay where they are. */
    boolean canCopyInto(Expr user) {
        return user.columns().allMatch(column -> column < definitions.size())
                && fits(user)
                && growth(user.columns()) <= MOST_GROWTH;
    }

    /** Whether the definitions may move into the only expressions that use them. */
    boolean canMoveInto(List<Expr> users) {
        int[] uses = users.stream().flatMapToInt(Expr::columns).toArray();
        return users.stream().allMatch(this::fits)
                && growth(IntStream.of(uses)) - growth(IntStream.of(uses).distinct()) <= MOST_GROWTH;
    }

    Expr inline(Expr user) {
        return user.replaceColumns(column -> definitions.get(column.index()).expression());
    }

    private boolean fits(Expr user) {
        int room = Expr.MAX_DEPTH - user.depth() + 1;
        return user.columns().mapToObj(definitions::get).allMatch(used -> used.deterministic() && used.depth() <= room);
    }

    private long growth(IntStream uses) {
        return uses.mapToLong(column -> definitions.get(column).size() - 1).sum();
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.cost.JoinGraph;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A tree of inner joins, and the SEMI and ANTI joins among them, taken apart so that it can be put together in another
 * order. Its expressions number the columns of all inputs, one input after another. A set of inputs is a long.
 */
final class JoinCluster {
    /** Expressions that are all equal, by the input that each reads. */
    record EqualKeys(NavigableMap<Integer, Expr> members, boolean nullsMatch) {
        IntStream inputsAmong(long inputs) {
            return members.keySet().stream().mapToInt(input -> input).filter(input -> (inputs >>> input & 1) != 0);
        }
    }

    /** A condition that waits for some inputs; see {@link JoinGraph.Link}. */
    record Condition(Expr expression, long inputs, long oneSide) {}

    /** A SEMI or ANTI join, with what its left's columns are in the cluster and the inputs that it needs. */
    record Semi(Join join, List<Expr> left, long inputs) {}

    private record Member(Expr expression, boolean nullsMatch) {}

    final List<PlanNode> inputs = new ArrayList<>();
    final List<EqualKeys> equalKeys = new ArrayList<>();
    final List<Condition> conditions = new ArrayList<>();
    final List<Semi> semis = new ArrayList<>();

    /** What the root's columns are. */
    final List<Expr> columns;

    private final FunctionCatalog functions;
    private final List<Integer> inputOfColumn = new ArrayList<>();
    private final Map<Member, EqualKeys> keysOfMember = new HashMap<>();
    private int innerJoins;

    JoinCluster(Join root, FunctionCatalog functions) {
        this.functions = functions;
        this.columns = add(root, true);
    }

    static boolean canStartAt(Join join) {
        return join.kind() == Join.Kind.INNER
                || ((join.kind() == Join.Kind.SEMI || join.kind() == Join.Kind.ANTI) && movesFreely(join));
    }

    private static boolean movesFreely(Join join) {
        return PlanExpressions.of(join).stream().allMatch(JoinCluster::movesFreely);
    }

    private static boolean movesFreely(Expr expression) {
        return expression.isDeterministic() && Calls.cannotFail(expression);
    }

    /** Takes in a node and gives its columns. A SEMI join stays in place below a condition that it may guard. */
    private List<Expr> add(PlanNode node, boolean semisMove) {
        if (node instanceof Project project && project.onlyPicks()) {
            List<Expr> below = add(project.input(), semisMove);
            return project.expressions().stream().map(pick -> over(pick, below)).toList();
        }
        if (node instanceof Join join && canStartAt(join)) {
            if (join.kind() == Join.Kind.INNER && innerJoins + 1 < JoinGraph.MOST_INPUTS) {
                return addInner(join, semisMove && movesFreely(join));
            }
            if (join.kind() != Join.Kind.INNER && semisMove) {
                return addSemi(join);
            }
        }
        List<Expr> own = new ArrayList<>();
        for (Field field : node.fields()) {
            own.add(new Expr.ColumnRef(inputOfColumn.size(), field.type()));
            inputOfColumn.add(inputs.size());
        }
        inputs.add(node);
        return own;
    }

    private List<Expr> addSemi(Join join) {
        List<Expr> left = add(join.left(), true);
        long needed = Stream.concat(join.keys().stream().map(Join.Key::left), join.conditions().stream())
                .flatMapToInt(Expr::columns)
                .filter(column -> column < left.size())
                .mapToLong(column -> inputsOf(left.get(column)))
                .reduce(0, (a, b) -> a | b);
        semis.add(new Semi(join, left, needed));
        return left;
    }

    private List<Expr> addInner(Join join, boolean semisMove) {
        innerJoins++;
        long before = allSoFar();
        List<Expr> left = add(join.left(), semisMove);
        long leftInputs = allSoFar() & ~before;
        List<Expr> right = add(join.right(), semisMove);
        long both = allSoFar() & ~before;
        for (Join.Key key : join.keys()) {
            Equality equality = new Equality(over(key.left(), left), over(key.right(), right), key.nullsMatch());
            long first = awaitedBy(equality.left(), leftInputs);
            long second = awaitedBy(equality.right(), both & ~leftInputs);
            if (Long.bitCount(first) != 1 || Long.bitCount(second) != 1 || !equate(equality, first, second)) {
                conditions.add(new Condition(equality.toCondition(functions), first | second, first));
            }
        }
        List<Expr> pair = Expressions.concat(left, right);
        for (Expr condition : join.conditions()) {
            Expr whole = over(condition, pair);
            conditions.add(new Condition(whole, movesFreely(whole) ? inputsOf(whole) : both, 0));
        }
        return pair;
    }

    private long allSoFar() {
        return inputs.isEmpty() ? 0 : -1L >>> (Long.SIZE - inputs.size());
    }

    /** The inputs that a key reads and, if it can fail, all on its side of the join that may have dropped their rows. */
    private long awaitedBy(Expr key, long side) {
        long awaited = inputsOf(key);
        for (long before = 0; before != awaited && !Calls.cannotFail(key); ) {
            before = awaited;
            for (Condition condition : conditions) {
                awaited |= (condition.inputs() & before) == 0 ? 0 : condition.inputs() & side;
            }
            for (EqualKeys keys : equalKeys) {
                if (keys.inputsAmong(before).findAny().isPresent()) {
                    for (int input : keys.members().keySet()) {
                        awaited |= (1L << input) & side;
                    }
                }
            }
        }
        return awaited;
    }

    /** Unites the sets of keys that two operands are in, unless an input would then have two members. */
    private boolean equate(Equality equality, long leftInput, long rightInput) {
        if (!Calls.cannotFail(equality.left()) || !Calls.cannotFail(equality.right())) {
            return false;
        }
        EqualKeys first = keysOf(new Member(equality.left(), equality.nullsMatch()), leftInput);
        EqualKeys second = keysOf(new Member(equality.right(), equality.nullsMatch()), rightInput);
        if (!Collections.disjoint(first.members().keySet(), second.members().keySet())) {
            return first.equals(second);
        }
        equalKeys.remove(second);
        first.members().putAll(second.members());
        second.members().values().forEach(moved -> keysOfMember.put(new Member(moved, first.nullsMatch()), first));
        return true;
    }

    private EqualKeys keysOf(Member member, long input) {
        return keysOfMember.computeIfAbsent(member, _ -> {
            equalKeys.add(new EqualKeys(
                    new TreeMap<>(Map.of(Long.numberOfTrailingZeros(input), member.expression())),
                    member.nullsMatch()));
            return equalKeys.getLast();
        });
    }

    private long inputsOf(Expr expression) {
        return expression
                .columns()
                .mapToLong(column -> 1L << inputOfColumn.get(column))
                .reduce(0, (a, b) -> a | b);
    }

    private static Expr over(Expr expression, List<Expr> columns) {
        return expression.replaceColumns(column -> columns.get(column.index()));
    }
}

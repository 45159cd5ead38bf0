package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.ReadRows;
import dev.ravelsql.planner.plan.SavedRows;
import dev.ravelsql.planner.plan.Scan;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.TopN;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.Window;
import dev.ravelsql.planner.plan.WithRows;
import dev.ravelsql.planner.plan.WithValue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Drops the columns, calls and subqueries that nothing uses, from the root down, so that a scan reads only what it must
 * and a join holds and gathers no more.
 */
final class PruneColumns {
    /** A node, and the old number of each of its columns, in ascending order. */
    private record Pruned(PlanNode node, List<Integer> columns) {
        int renumber(int column) {
            return Collections.binarySearch(columns, column);
        }

        Expr renumber(Expr expression) {
            return expression.renumberColumns(this::renumber);
        }

        List<SortKey> renumber(List<SortKey> keys) {
            return keys.stream()
                    .map(key -> new SortKey(renumber(key.column()), key.descending(), key.nullsFirst()))
                    .toList();
        }

        /** Without the columns that only the node itself needs. */
        Pruned only(BitSet wanted) {
            List<Integer> kept = numbers(wanted);
            return kept.size() == columns.size()
                    ? this
                    : new Pruned(
                            Project.picking(
                                    node, kept.stream().map(this::renumber).toList()),
                            kept);
        }
    }

    /** What has been read so far of each {@link WithRows}, by slot. */
    private final Map<Integer, BitSet> savedColumns = new HashMap<>();

    private final Set<Integer> parameters = new HashSet<>();

    private PruneColumns() {}

    static PlanNode prune(PlanNode plan) {
        return new PruneColumns().prune(plan, first(plan.width())).node();
    }

    private Pruned prune(PlanNode node, BitSet wanted) {
        List<Integer> kept = numbers(wanted);
        return switch (node) {
            case Scan scan -> {
                scan.axisPredicates().forEach(predicate -> use(predicate, new BitSet()));
                yield new Pruned(
                        new Scan(scan.table(), pick(scan.columns(), kept), scan.axisPredicates(), scan.flatten()),
                        kept);
            }
            case ReadRows read -> new Pruned(new ReadRows(read.table(), pick(read.columns(), kept)), kept);
            case SavedRows saved -> {
                savedColumns.computeIfAbsent(saved.slot(), _ -> new BitSet()).or(wanted);
                yield new Pruned(Project.picking(saved, kept), kept);
            }
            case Project project -> {
                PlanNode narrow =
                        new Project(project.input(), pick(project.expressions(), kept), pick(project.names(), kept));
                yield new Pruned(pruneInput(narrow, new BitSet()).node(), kept);
            }
            case Aggregate aggregate -> pruneAggregate(aggregate, wanted);
            case Filter _, Limit _ -> pruneInput(node, wanted);
            case Sort sort -> pruneSorted(sort.input(), sort.keys(), wanted, Sort::new);
            case TopN top ->
                pruneSorted(top.input(), top.keys(), wanted, (input, keys) -> new TopN(input, keys, top.count()));
            case Join join
            when join.kind() == Join.Kind.MARK && !wanted.get(join.left().width()) -> prune(join.left(), wanted);
            case Join join -> pruneJoin(join, wanted).only(wanted);
            case AsOfJoin join -> pruneAsOfJoin(join, wanted).only(wanted);
            case Union union ->
                new Pruned(union.mapInputs(input -> exactly(input, wanted).node()), kept);
            case Window window -> pruneWindow(window, wanted);
            case WithValue with -> {
                Pruned body = prune(with.body(), wanted);
                yield parameters.contains(with.slot())
                        ? new Pruned(
                                new WithValue(
                                        with.slot(),
                                        prune(with.query(), first(1)).node(),
                                        body.node()),
                                body.columns())
                        : body;
            }
            case WithRows with -> pruneSaved(with, wanted);
        };
    }

    private Pruned exactly(PlanNode node, BitSet wanted) {
        return prune(node, wanted).only(wanted);
    }

    private void use(Expr expression, BitSet columns) {
        switch (expression) {
            case Expr.ColumnRef column -> columns.set(column.index());
            case Expr.Parameter parameter -> parameters.add(parameter.slot());
            default -> {
                for (Expr child : expression.children()) {
                    use(child, columns);
                }
            }
        }
    }

    /** The columns that pass through a node with one input, and those that its expressions use. */
    private BitSet needed(PlanNode node, BitSet passing) {
        BitSet needed = (BitSet) passing.clone();
        PlanExpressions.of(node).forEach(expression -> use(expression, needed));
        return needed;
    }

    /** Gives the node over an input that has what it needs, and that input's columns. */
    private Pruned pruneInput(PlanNode node, BitSet passing) {
        Pruned input = prune(node.inputs().getFirst(), needed(node, passing));
        return new Pruned(
                PlanExpressions.map(node, input::renumber).withInputs(List.of(input.node())), input.columns());
    }

    private Pruned pruneAggregate(Aggregate aggregate, BitSet wanted) {
        int keys = aggregate.keys().size();
        BitSet withKeys = (BitSet) wanted.clone();
        withKeys.set(0, keys);
        List<Integer> kept = numbers(withKeys);
        List<Aggregate.Call> calls = pick(aggregate.calls(), numbers(from(wanted, keys)));
        PlanNode narrow = new Aggregate(
                aggregate.input(), aggregate.keys(), calls, aggregate.grouping(), pick(aggregate.names(), kept));
        return new Pruned(pruneInput(narrow, new BitSet()).node(), kept);
    }

    private Pruned pruneSorted(
            PlanNode unsorted, List<SortKey> keys, BitSet wanted, BiFunction<PlanNode, List<SortKey>, PlanNode> sort) {
        BitSet needed = (BitSet) wanted.clone();
        keys.forEach(key -> needed.set(key.column()));
        Pruned input = exactly(unsorted, needed);
        return new Pruned(sort.apply(input.node(), input.renumber(keys)), input.columns());
    }

    private Pruned pruneWindow(Window window, BitSet wanted) {
        int width = window.input().width();
        List<Integer> calls = numbers(from(wanted, width));
        if (calls.isEmpty()) {
            return prune(window.input(), wanted);
        }
        Window narrow = new Window(
                window.input(),
                window.partition(),
                window.order(),
                pick(window.calls(), calls),
                pick(window.names(), calls));
        BitSet needed = needed(narrow, wanted.get(0, width));
        window.partition().forEach(needed::set);
        window.order().forEach(key -> needed.set(key.column()));
        Pruned input = exactly(window.input(), needed);
        Window renumbered = new Window(
                input.node(),
                window.partition().stream().map(input::renumber).toList(),
                input.renumber(window.order()),
                narrow.calls(),
                narrow.names());
        return new Pruned(PlanExpressions.map(renumbered, input::renumber), beside(input.columns(), width, calls));
    }

    /** The two inputs of a join, with only the columns that it needs. */
    private record Sides(Pruned left, Pruned right, List<Integer> pairColumns) {
        Join.Key renumber(Join.Key key) {
            return new Join.Key(left.renumber(key.left()), right.renumber(key.right()), key.nullsMatch());
        }
    }

    private Sides pruneSides(PlanNode left, PlanNode right, List<Join.Key> keys, BitSet ofPairs) {
        int leftWidth = left.width();
        BitSet ofLeft = ofPairs.get(0, leftWidth);
        BitSet ofRight = from(ofPairs, leftWidth);
        for (Join.Key key : keys) {
            use(key.left(), ofLeft);
            use(key.right(), ofRight);
        }
        return new Sides(
                exactly(left, ofLeft), exactly(right, ofRight), beside(numbers(ofLeft), leftWidth, numbers(ofRight)));
    }

    private Pruned pruneJoin(Join join, BitSet wanted) {
        int leftWidth = join.left().width();
        BitSet ofPairs = join.kind() == Join.Kind.MARK ? wanted.get(0, leftWidth) : (BitSet) wanted.clone();
        join.conditions().forEach(condition -> use(condition, ofPairs));
        Sides sides = pruneSides(join.left(), join.right(), join.keys(), ofPairs);
        Join pruned = new Join(
                sides.left().node(),
                sides.right().node(),
                join.kind(),
                join.keys().stream().map(sides::renumber).toList(),
                join.conditions().stream()
                        .map(new Pruned(join, sides.pairColumns())::renumber)
                        .toList(),
                join.build());
        return new Pruned(
                pruned,
                switch (join.kind()) {
                    case INNER, LEFT, FULL, SINGLE -> sides.pairColumns();
                    case SEMI, ANTI -> sides.left().columns();
                    case MARK -> beside(sides.left().columns(), leftWidth, List.of(0));
                });
    }

    private Pruned pruneAsOfJoin(AsOfJoin join, BitSet wanted) {
        Sides sides =
                pruneSides(join.left(), join.right(), Expressions.concat(join.keys(), List.of(join.nearest())), wanted);
        AsOfJoin pruned = new AsOfJoin(
                sides.left().node(),
                sides.right().node(),
                join.keys().stream().map(sides::renumber).toList(),
                sides.renumber(join.nearest()),
                join.inequality(),
                join.keepUnmatched());
        return new Pruned(pruned, sides.pairColumns());
    }

    private Pruned pruneSaved(WithRows with, BitSet wanted) {
        Pruned body = prune(with.body(), wanted);
        BitSet read = savedColumns.remove(with.slot());
        if (read == null) {
            return body;
        }
        Pruned query = exactly(with.query(), read);
        return new Pruned(
                new WithRows(with.slot(), query.node(), redirect(body.node(), with.slot(), query)), body.columns());
    }

    /** Points the projection that each reader of a slot was given at the columns that are now saved. */
    private static PlanNode redirect(PlanNode node, int slot, Pruned query) {
        if (node instanceof Project project && project.input() instanceof SavedRows saved && saved.slot() == slot) {
            return PlanExpressions.map(project, query::renumber)
                    .withInputs(List.of(new SavedRows(slot, pick(saved.fields(), query.columns()))));
        }
        return node.mapInputs(input -> redirect(input, slot, query));
    }

    private static BitSet first(int count) {
        BitSet set = new BitSet();
        set.set(0, count);
        return set;
    }

    /** The columns from {@code start} on, counted from there. */
    private static BitSet from(BitSet set, int start) {
        return set.get(start, Math.max(start, set.length()));
    }

    private static List<Integer> beside(List<Integer> left, int leftWidth, List<Integer> right) {
        List<Integer> both = new ArrayList<>(left);
        right.forEach(column -> both.add(column + leftWidth));
        return both;
    }

    private static List<Integer> numbers(BitSet set) {
        List<Integer> numbers = new ArrayList<>();
        for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
            numbers.add(i);
        }
        return numbers;
    }

    private static <T> List<T> pick(List<T> all, List<Integer> numbers) {
        List<T> picked = new ArrayList<>(numbers.size());
        numbers.forEach(number -> picked.add(all.get(number)));
        return picked;
    }
}

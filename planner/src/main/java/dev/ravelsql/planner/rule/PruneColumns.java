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
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Drops the columns and aggregates that nothing uses, from the root down, so that a scan reads only what it must. */
final class PruneColumns {
    /** A node, and the old number of each of its columns, in ascending order. */
    private record Pruned(PlanNode node, List<Integer> columns) {
        int renumber(int column) {
            return Collections.binarySearch(columns, column);
        }
    }

    private PruneColumns() {}

    static PlanNode prune(PlanNode plan) {
        BitSet all = new BitSet();
        all.set(0, plan.fields().size());
        return prune(plan, all).node();
    }

    private static Pruned prune(PlanNode node, BitSet wanted) {
        return switch (node) {
            case Scan scan -> {
                List<Integer> kept = numbers(wanted);
                yield new Pruned(
                        new Scan(scan.table(), pick(scan.columns(), kept), scan.axisPredicates(), scan.flatten()),
                        kept);
            }
            case Project project -> {
                List<Integer> kept = numbers(wanted);
                PlanNode narrow =
                        new Project(project.input(), pick(project.expressions(), kept), pick(project.names(), kept));
                yield new Pruned(pruneInput(narrow, new BitSet()).node(), kept);
            }
            case Aggregate aggregate -> pruneCalls(aggregate, wanted);
            case ReadRows _, SavedRows _, Join _, AsOfJoin _, Union _, Window _, WithValue _, WithRows _ ->
                new Pruned(
                        node.withInputs(
                                node.inputs().stream().map(PruneColumns::prune).toList()),
                        IntStream.range(0, node.fields().size()).boxed().toList());
            case Filter _, Limit _ -> pruneInput(node, wanted);
            case Sort sort -> pruneSorted(sort.input(), sort.keys(), wanted, Sort::new);
            case TopN top ->
                pruneSorted(top.input(), top.keys(), wanted, (input, keys) -> new TopN(input, keys, top.count()));
        };
    }

    /** Gives the node over an input that has what its expressions use and what passes through, and that input's columns. */
    private static Pruned pruneInput(PlanNode node, BitSet passing) {
        BitSet needed = (BitSet) passing.clone();
        PlanExpressions.of(node).stream().flatMapToInt(Expr::columns).forEach(needed::set);
        Pruned input = prune(node.inputs().getFirst(), needed);
        PlanNode renumbered = PlanExpressions.map(
                node,
                expression -> expression.replaceColumns(
                        column -> new Expr.ColumnRef(input.renumber(column.index()), column.type())));
        return new Pruned(renumbered.withInputs(List.of(input.node())), input.columns());
    }

    private static Pruned pruneCalls(Aggregate aggregate, BitSet wanted) {
        int keys = aggregate.keys().size();
        BitSet withKeys = (BitSet) wanted.clone();
        withKeys.set(0, keys);
        List<Integer> kept = numbers(withKeys);
        List<Aggregate.Call> calls = kept.stream()
                .skip(keys)
                .map(column -> aggregate.calls().get(column - keys))
                .toList();
        PlanNode narrow = new Aggregate(
                aggregate.input(), aggregate.keys(), calls, aggregate.grouping(), pick(aggregate.names(), kept));
        return new Pruned(pruneInput(narrow, new BitSet()).node(), kept);
    }

    private static Pruned pruneSorted(
            PlanNode unsorted, List<SortKey> keys, BitSet wanted, BiFunction<PlanNode, List<SortKey>, PlanNode> sort) {
        BitSet needed = (BitSet) wanted.clone();
        keys.forEach(key -> needed.set(key.column()));
        Pruned input = prune(unsorted, needed);
        List<SortKey> renumbered = keys.stream()
                .map(key -> new SortKey(input.renumber(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        return new Pruned(sort.apply(input.node(), renumbered), input.columns());
    }

    private static List<Integer> numbers(BitSet set) {
        return set.stream().boxed().toList();
    }

    private static <T> List<T> pick(List<T> all, List<Integer> numbers) {
        return numbers.stream().map(all::get).toList();
    }
}

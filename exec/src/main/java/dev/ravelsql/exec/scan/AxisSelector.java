package dev.ravelsql.exec.scan;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.exec.expression.Conditions;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.kernels.Kernels;
import dev.ravelsql.planner.expression.Expr;
import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.List;

/** Turns conditions on single axes into exact index ranges. */
public final class AxisSelector {
    private final GridReader grid;
    private final QueryContext context;
    private Selection selection;

    /**
     * The cells to read.
     *
     * @param undecided conditions that fail somewhere on their axis. They must run as a filter, where they raise only if
     *     a row gets that far.
     */
    public record Result(Selection selection, List<Expr> undecided) {}

    private AxisSelector(GridReader grid, QueryContext context) {
        this.grid = grid;
        this.context = context;
        this.selection = grid.table().allCells();
    }

    /** Predicates and hints name the columns of the table. A hint that fails is ignored. */
    public static Result select(GridReader grid, List<Expr> predicates, List<Expr> hints, QueryContext context) {
        AxisSelector selector = new AxisSelector(grid, context);
        predicates.stream().flatMapToInt(Expr::columns).distinct().forEach(selector::prefetch);
        List<Expr> searchesFirst = predicates.stream()
                .sorted(Comparator.comparing(
                        predicate -> SortedAxis.searchOf(predicate, grid).isEmpty()))
                .toList();
        List<Expr> undecided = Conditions.applyAll(searchesFirst, selector::narrow)
                .map(Conditions.Failed::conditions)
                .orElse(List.of());
        Conditions.applyAll(hints, selector::narrow);
        return new Result(selector.selection, undecided);
    }

    private void prefetch(int column) {
        grid.coordinate(column)
                .prefetch(selection.project(grid.table().columns().get(column).axes()));
    }

    private void narrow(Expr predicate) {
        if (selection.cells() == 0) {
            return;
        }
        int axis = grid.axesOf(predicate).first();
        IndexRanges kept = SortedAxis.searchOf(predicate, grid)
                .flatMap(search -> search.narrow(selection.axis(axis), context.read()))
                .orElseGet(() -> evaluateAlong(axis, predicate));
        selection = selection.with(axis, kept);
    }

    private IndexRanges evaluateAlong(int axis, Expr predicate) {
        IndexRanges before = selection.axis(axis);
        IndexRanges.Builder kept = new IndexRanges.Builder();
        grid.evaluate(AxisSet.of(axis), List.of(predicate), selection, (truths, _) -> {
            long start = truths.box().start(axis);
            keep(
                    truths.column(0).data(),
                    before.slice(start, start + truths.box().extent(axis)),
                    kept);
        });
        return kept.build();
    }

    private static void keep(MemorySegment truth, IndexRanges positions, IndexRanges.Builder kept) {
        long lane = 0;
        for (int range = 0; range < positions.rangeCount(); range++) {
            int length = (int) positions.length(range);
            long start = positions.start(range);
            int matches = Kernels.SELECT.countSet(truth, lane, length);
            if (matches == length) {
                kept.add(start, start + length);
            } else if (matches > 0) {
                for (int i = 0; i < length; i++) {
                    if (Masks.isSet(truth, lane + i)) {
                        kept.add(start + i, start + i + 1);
                    }
                }
            }
            lane += length;
        }
    }
}

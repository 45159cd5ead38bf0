package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.sort.RowComparator;
import dev.ravelsql.exec.sort.Seeker;
import dev.ravelsql.exec.spill.Tape;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.Window;
import java.util.List;

/** One call's frame for each row of a batch, as a range of row numbers. It is empty unless start is below end. */
final class Frames implements AutoCloseable {
    /** Further than any partition reaches, yet safe to add to a row's number. */
    static final long FAR = 1L << 61;

    private final boolean whole;
    private final Edge start;
    private final Edge end;

    Frames(Window.Frame frame, Window plan, Boundaries boundaries, int mostRows) {
        List<SortKey> order = plan.order().stream().limit(1).toList();
        RowComparator comparator = new RowComparator(
                order.stream()
                        .map(key -> new SortKey(0, key.descending(), key.nullsFirst()))
                        .toList(),
                order.stream()
                        .map(key -> plan.input().fields().get(key.column()).type())
                        .toList());
        whole = plan.isWholePartition(frame);
        start = new Edge(frame.start(), false, boundaries.searchedKey(), comparator, mostRows);
        end = new Edge(frame.end(), true, boundaries.searchedKey(), comparator, mostRows);
    }

    void compute(Places places, BatchEvaluator evaluator) {
        start.compute(places, evaluator);
        end.compute(places, evaluator);
    }

    boolean areWholePartitions() {
        return whole;
    }

    long start(int lane) {
        return start.rows[lane];
    }

    long end(int lane) {
        return end.rows[lane];
    }

    @Override
    public void close() {
        start.keys.close();
        end.keys.close();
    }

    private static final class Edge {
        private final Window.Bound bound;
        private final boolean isEnd;
        private final Tape.Head keys;
        private final Seeker seeker;
        private final long[] rows;

        Edge(Window.Bound bound, boolean isEnd, Tape searched, RowComparator comparator, int mostRows) {
            this.bound = bound;
            this.isEnd = isEnd;
            this.keys = searched.head();
            this.seeker = new Seeker(keys, comparator);
            this.rows = new long[mostRows];
        }

        void compute(Places places, BatchEvaluator evaluator) {
            switch (bound) {
                case Window.Bound.Unbounded _ -> step(places, isEnd ? FAR : -FAR);
                case Window.Bound.Rows(long offset) -> step(places, Math.clamp(offset, -FAR, FAR) + (isEnd ? 1 : 0));
                case Window.Bound.Peers _ -> {
                    for (int lane = 0; lane < places.count(); lane++) {
                        rows[lane] = isEnd ? places.peerEnd(lane) : places.peerStart(lane);
                    }
                }
                case Window.Bound.Reaching(Expr limit) -> {
                    // A NULL key has a NULL limit, which ties with just its peers.
                    List<Vector> limits = List.of(evaluator.evaluate(evaluator.prepare(limit), null));
                    for (int lane = 0; lane < places.count(); lane++) {
                        rows[lane] = seeker.find(
                                limits, lane, isEnd, places.partitionStart(lane), places.partitionEnd(lane));
                    }
                }
            }
        }

        private void step(Places places, long offset) {
            for (int lane = 0; lane < places.count(); lane++) {
                rows[lane] =
                        Math.clamp(places.row(lane) + offset, places.partitionStart(lane), places.partitionEnd(lane));
            }
        }
    }
}

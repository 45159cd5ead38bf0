package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.sort.RowComparator;
import dev.ravelsql.exec.spill.Tape;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Where the partitions and the groups of peers end in a window's sorted rows, and the key that RANGE searches. */
final class Boundaries implements AutoCloseable {
    private static final long MORSEL_ROWS = 1 << 16;

    private final int partitionKeys;
    private final int allKeys;
    private final RowComparator comparator;
    private final OptionalInt searchedColumn;
    private final RowBuffer lastRow;
    private final Tape partitionEnds;
    private final Tape peerEnds;
    private final Tape searchedKey;
    private final List<Morsel> morsels = new ArrayList<>();
    private long rows;

    /** The first row of a morsel, with the numbers of its partition and its group of peers. */
    record Morsel(long row, long partition, long peers) {}

    Boundaries(Window plan, long budget, QueryContext context) {
        List<Field> fields = plan.input().fields();
        // Where no call asks for peers, the whole partition stands for them.
        List<SortKey> keys = plan.calls().stream().anyMatch(Boundaries::needsPeers)
                ? sortKeys(plan)
                : sortKeys(plan).subList(0, plan.partition().size());
        boolean searches = plan.calls().stream()
                .flatMap(call -> Stream.of(call.frame().start(), call.frame().end()))
                .anyMatch(Window.Bound.Reaching.class::isInstance);
        partitionKeys = plan.partition().size();
        allKeys = keys.size();
        comparator = new RowComparator(keys, fields.stream().map(Field::type).toList());
        searchedColumn = searches ? OptionalInt.of(plan.order().getFirst().column()) : OptionalInt.empty();
        lastRow = new RowBuffer(QueryContext.layouts(fields), context.memory());
        partitionEnds = context.newTape(List.of(Layout.LONG), budget / 2);
        peerEnds = context.newTape(List.of(Layout.LONG), budget / 2);
        searchedKey = context.newTape(
                QueryContext.layouts(
                        searchedColumn.stream().mapToObj(fields::get).toList()),
                budget / 2);
    }

    static List<SortKey> sortKeys(Window plan) {
        Stream<SortKey> partition = plan.partition().stream().map(column -> new SortKey(column, false, false));
        return Stream.concat(partition, plan.order().stream()).toList();
    }

    private static boolean needsPeers(Window.Call call) {
        boolean framedByPeers = call.frame().start() instanceof Window.Bound.Peers
                || call.frame().end() instanceof Window.Bound.Peers;
        return switch (call.function()) {
            case WindowFunction.OfFrame _ -> framedByPeers;
            case WindowFunction.OfPlace(WindowFunction.Kind kind, var _) ->
                switch (kind) {
                    case RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST -> true;
                    case ROW_NUMBER, NTILE, LAG, LEAD -> false;
                    case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> framedByPeers;
                };
        };
    }

    /** Takes the next sorted rows. */
    void append(Batch batch, Scratch scratch) {
        int count = Rows.count(batch);
        List<Vector> columns = batch.columns();
        Ends partitions = new Ends(partitionEnds, count, scratch);
        Ends peers = new Ends(peerEnds, count, scratch);
        if (rows == 0) {
            morsels.add(new Morsel(0, 0, 0));
        }
        for (int lane = rows == 0 ? 1 : 0; lane < count; lane++) {
            int tied = lane == 0
                    ? comparator.tiedKeys(lastRow.columns(), 0, columns, 0)
                    : comparator.tiedKeys(columns, lane - 1, columns, lane);
            if (tied < allKeys) {
                peers.add(rows + lane);
            }
            if (tied < partitionKeys) {
                partitions.add(rows + lane);
                if (rows + lane - morsels.getLast().row() >= MORSEL_ROWS) {
                    morsels.add(new Morsel(rows + lane, partitions.total(), peers.total()));
                }
            }
        }
        partitions.write();
        peers.write();
        searchedColumn.ifPresent(column -> searchedKey.append(Batch.ofRows(count, List.of(columns.get(column)))));
        lastRow.clear();
        lastRow.append(Rows.slice(batch, count - 1, 1).columns(), 1);
        rows += count;
    }

    void seal(Scratch scratch) {
        Batch end = Batch.ofRows(1, List.of(Vector.constant(Layout.LONG, Value.of(rows), scratch)));
        partitionEnds.append(end);
        peerEnds.append(end);
        Stream.of(partitionEnds, peerEnds, searchedKey).forEach(Tape::seal);
    }

    List<Morsel> morsels() {
        return morsels;
    }

    Tape partitionEnds() {
        return partitionEnds;
    }

    Tape peerEnds() {
        return peerEnds;
    }

    /** The order key of each row, if any frame has a RANGE offset. */
    Tape searchedKey() {
        return searchedKey;
    }

    @Override
    public void close() {
        lastRow.close();
        Stream.of(partitionEnds, peerEnds, searchedKey).forEach(Tape::close);
    }

    /** The ends that one batch adds to a tape. */
    private static final class Ends {
        private final Tape tape;
        private final Vector ends;
        private int count;

        Ends(Tape tape, int most, Scratch scratch) {
            this.tape = tape;
            this.ends =
                    Vector.allocate(Layout.LONG, AxisSet.ROWS, most, scratch).withoutValidity();
        }

        void add(long row) {
            ends.setLong(count++, row);
        }

        long total() {
            return tape.size() + count;
        }

        void write() {
            if (count > 0) {
                tape.append(Batch.ofRows(count, List.of(ends)));
            }
        }
    }
}

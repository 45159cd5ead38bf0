package dev.ravelsql.exec.asof;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.pipeline.Cursor;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.sort.RowComparator;
import dev.ravelsql.exec.sort.Seeker;
import dev.ravelsql.exec.spill.Tape;
import dev.ravelsql.exec.vector.Lanes;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.plan.AsOfJoin;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the partners of flat left rows. Both sides come with their keys, then the nearest value, then their columns. */
final class AsOfCursor implements Cursor {
    /** Partners' strings are copied, and one may stand beside many left rows, so a batch ends at this many bytes. */
    private static final long MOST_TEXT_BYTES = 1 << 20;

    private final Cursor input;
    private final AsOfJoin join;
    private final List<Layout> rightLayouts;
    private final long partnerCount;
    private final Tape.Head partners;
    private final RowComparator comparator;
    private final Seeker seeker;
    private final Scratch scratch;
    private final int nearest;
    private final boolean tiesMatch;
    private @Nullable Batch left;
    private int used;

    AsOfCursor(Cursor input, AsOfJoin join, Tape right, RowComparator comparator, MemoryAccount memory) {
        this.input = input;
        this.join = join;
        this.rightLayouts = QueryContext.layouts(join.right().fields());
        this.partnerCount = right.size();
        this.partners = right.head();
        this.comparator = comparator;
        this.seeker = new Seeker(partners, comparator);
        this.scratch = new Scratch(memory);
        this.nearest = join.keys().size();
        this.tiesMatch = join.inequality() == AsOfJoin.Inequality.GREATER_OR_EQUAL
                || join.inequality() == AsOfJoin.Inequality.LESS_OR_EQUAL;
    }

    @Override
    public long nextMorsel() {
        left = null;
        return input.nextMorsel();
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            if (left == null || used == Rows.count(left)) {
                left = input.next();
                used = 0;
            }
            if (left == null) {
                return null;
            }
            Batch joined = match(Rows.slice(left, used, Rows.count(left) - used));
            if (joined != null) {
                return joined;
            }
        }
    }

    private @Nullable Batch match(Batch rows) {
        scratch.reset();
        int count = Rows.count(rows);
        MemorySegment kept = scratch.allocate((long) count * Integer.BYTES);
        Vector[] right = rightLayouts.stream()
                .map(layout -> Vector.allocate(layout, AxisSet.ROWS, count, scratch))
                .toArray(Vector[]::new);
        int size = 0;
        long textBytes = 0;
        for (int lane = 0; lane < count && textBytes < MOST_TEXT_BYTES; lane++, used++) {
            int partner = partnerOf(rows.columns(), lane);
            if (partner >= 0 || join.keepUnmatched()) {
                textBytes += write(partner, right, size);
                kept.setAtIndex(JAVA_INT, size++, lane);
            }
        }
        if (size == 0) {
            return null;
        }
        List<Vector> columns = new ArrayList<>(
                Rows.gather(rows.columns().subList(nearest + 1, rows.columns().size()), kept, size, scratch));
        for (Vector column : right) {
            columns.add(column.slice(0, size));
        }
        return Batch.ofRows(size, columns);
    }

    /** The partner's lane in the page that the head is left on, or -1. */
    private int partnerOf(List<Vector> row, int lane) {
        for (int key = 0; key <= nearest; key++) {
            if (row.get(key).isNull(lane)
                    && (key == nearest || !join.keys().get(key).nullsMatch())) {
                return -1;
            }
        }
        long after = seeker.find(row, lane, tiesMatch, 0, partnerCount);
        if (after == 0) {
            return -1;
        }
        int partner = partners.seek(after - 1);
        return comparator.tiedKeys(partners.columns(), partner, row, lane) >= nearest ? partner : -1;
    }

    /** Gives how many bytes of text it copied. */
    private long write(int partner, Vector[] right, int lane) {
        long bytes = 0;
        for (int column = 0; column < right.length; column++) {
            Vector values = right[column];
            if (partner < 0) {
                values.setNull(lane);
            } else {
                Lanes.copy(partners.column(nearest + 1 + column), partner, values, lane);
                Lanes.ownStrings(values, lane, 1, scratch);
                bytes += values.layout() == Layout.TEXT ? Math.max(0, values.textLength(lane)) : 0;
            }
        }
        return bytes;
    }

    @Override
    public void close() {
        partners.close();
        scratch.close();
        input.close();
    }
}

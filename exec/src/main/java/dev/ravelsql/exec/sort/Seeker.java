package dev.ravelsql.exec.sort;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.exec.spill.Tape;
import java.util.List;

/** Searches sorted rows outwards from its last answer, so that searches in order cost about as much as a merge. */
public final class Seeker {
    private final Tape.Head rows;
    private final RowComparator comparator;
    private long last;

    public Seeker(Tape.Head rows, RowComparator comparator) {
        this.rows = rows;
        this.comparator = comparator;
    }

    /**
     * The first row from {@code from} up to {@code to} that does not come before the probe, or {@code to}.
     *
     * @param pastTies whether to pass the rows that tie with the probe too
     */
    public long find(List<Vector> probe, int lane, boolean pastTies, long from, long to) {
        long low = from;
        long high = to;
        long row = Math.clamp(last, from, Math.max(from, to - 1));
        for (long step = 1; low < high; step = Math.min(2 * step, to)) {
            int own = rows.seek(row);
            if (comparator.compare(rows.columns(), own, probe, lane) < (pastTies ? 1 : 0)) {
                low = row + 1;
                row += step;
            } else {
                high = row;
                row -= step;
            }
            if (row < low || row >= high) {
                row = (low + high) >>> 1;
            }
        }
        last = low;
        return low;
    }
}

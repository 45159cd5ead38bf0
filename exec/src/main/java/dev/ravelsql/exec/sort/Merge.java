package dev.ravelsql.exec.sort;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.pipeline.Cursor;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.Sink;
import dev.ravelsql.exec.spill.SpillFile;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.exec.vector.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs, holding one page of each. A morsel is all rows up to the lowest of the pages' last rows, as
 * nothing still on disk comes before those. The thread that takes it puts it in order with the radix sort, so rows are
 * not compared one by one, and several threads merge at once. Ties keep the order of the runs.
 */
final class Merge implements Pipeline {
    private static final int MOST_THREADS = 4;
    /** A thread's morsel may be all the pages, in buffers with room to grow, and their order. */
    private static final int COPIES_PER_THREAD = 3;

    private final SortSpec spec;
    private final int batchRows;
    private final RowComparator comparator;
    private final List<Reader> readers;
    private long morsels;
    private long taken;

    private Merge(List<SortedRun> runs, SortSpec spec, int batchRows) {
        this.spec = spec;
        this.batchRows = batchRows;
        this.comparator = new RowComparator(spec.keys(), spec.types());
        this.readers = runs.stream()
                .map(run -> new Reader(run, spec.context().memory()))
                .toList();
    }

    /** Takes over the runs' files. While there are too many runs to merge at once, it merges them into longer ones. */
    static Pipeline of(List<SortedRun> runs, SortSpec spec, Demand demand) {
        List<List<SortedRun>> groups = groups(runs, spec);
        if (groups.size() == 1) {
            return new Merge(runs, spec, demand.lanes()).andThenClose(() -> runs.forEach(SortedRun::closeFile));
        }
        SpillFile file = spec.newFile();
        List<SortedRun> longer = new ArrayList<>();
        for (List<SortedRun> group : groups) {
            SortedRun run = new SortedRun(file, spec.pageBytes());
            spec.context().withAtMostThreads(1).drain(new Merge(group, spec, Batch.MAX_LANES), () ->
                    (Sink) (batch, _) -> run.append(batch));
            longer.add(run);
        }
        runs.forEach(SortedRun::closeFile);
        return of(longer, spec, demand);
    }

    private static List<List<SortedRun>> groups(List<SortedRun> runs, SortSpec spec) {
        long room = spec.budget()
                / (1 + COPIES_PER_THREAD * Math.min(MOST_THREADS, spec.context().threads()));
        List<List<SortedRun>> groups = new ArrayList<>();
        long bytes = 0;
        for (SortedRun run : runs) {
            if (groups.isEmpty() || (groups.getLast().size() > 1 && bytes + run.largestPage() > room)) {
                groups.add(new ArrayList<>());
                bytes = 0;
            }
            groups.getLast().add(run);
            bytes += run.largestPage();
        }
        return groups;
    }

    @Override
    public int parallelism() {
        return MOST_THREADS;
    }

    @Override
    public Cursor open() {
        return new MergeCursor();
    }

    /** Moves the next rows into the cursor. */
    private synchronized long take(MergeCursor cursor) {
        int lowest = -1;
        for (int index = 0; index < readers.size(); index++) {
            Reader reader = readers.get(index);
            if (reader.fill() && (lowest < 0 || compareToLast(reader, reader.size - 1, readers.get(lowest)) < 0)) {
                lowest = index;
            }
        }
        if (lowest < 0 || taken >= spec.wanted()) {
            return Cursor.NO_MORSEL;
        }
        for (int index = 0; index < readers.size(); index++) {
            Reader reader = readers.get(index);
            reader.moveTo(cursor.rows, rowsUpTo(reader, readers.get(lowest), index <= lowest));
        }
        cursor.end = (int) Math.min(cursor.rows.size(), spec.wanted() - taken);
        taken += cursor.end;
        return morsels++;
    }

    private int rowsUpTo(Reader reader, Reader bound, boolean withTies) {
        int low = reader.used;
        for (int high = reader.size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (compareToLast(reader, middle, bound) < (withTies ? 1 : 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low - reader.used;
    }

    private int compareToLast(Reader reader, int row, Reader other) {
        return comparator.compare(reader.page.columns(), row, other.page.columns(), other.size - 1);
    }

    @Override
    public void close() {
        readers.forEach(reader -> reader.scratch.close());
    }

    private static final class Reader {
        private final SortedRun run;
        private final Scratch scratch;
        private Batch page = Batch.ofRows(1, List.of());
        private int nextPage;
        private int size;
        private int used;

        Reader(SortedRun run, MemoryAccount memory) {
            this.run = run;
            this.scratch = new Scratch(memory);
        }

        /** Whether any row is left. */
        boolean fill() {
            if (used == size) {
                scratch.close();
                Batch next = run.read(nextPage, scratch);
                if (next == null) {
                    return false;
                }
                page = next;
                nextPage++;
                size = Rows.count(next);
                used = 0;
            }
            return true;
        }

        void moveTo(RowBuffer rows, int count) {
            if (count > 0) {
                rows.append(Rows.slice(page, used, count).columns(), count);
                used += count;
            }
        }
    }

    private final class MergeCursor implements Cursor {
        private final RowBuffer rows = spec.newRows();
        private final Scratch scratch = new Scratch(spec.context().memory());
        private @Nullable Buffer order;
        private int position;
        private int end;

        @Override
        public long nextMorsel() {
            dropRows();
            return take(this);
        }

        @Override
        public @Nullable Batch next() {
            if (position == end) {
                return null;
            }
            spec.context().checkCancelled();
            order = order == null ? spec.order(rows) : order;
            scratch.reset();
            int count = Math.min(batchRows, end - position);
            position += count;
            return RowOrder.read(rows, order, position - count, count, scratch);
        }

        private void dropRows() {
            if (order != null) {
                order.close();
            }
            order = null;
            rows.clear();
            position = 0;
            end = 0;
        }

        @Override
        public void close() {
            dropRows();
            scratch.close();
        }
    }
}

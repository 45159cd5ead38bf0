package dev.ravelsql.exec.join;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.pipeline.Cursor;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Streams a probe side past a {@link JoinTable}. The thread that finishes last gives the build side's own rows. */
final class TableJoinPipeline implements Pipeline {
    private final JoinTable table;
    private final Pipeline probe;
    private final JoinSpec spec;
    private final int batchRows;
    private final QueryContext context;
    /** How many cursors are in a morsel of the probe side. */
    private final AtomicInteger probing = new AtomicInteger();

    private long morsels;
    private boolean tailTaken;

    /** Takes over the table and the probe side. */
    TableJoinPipeline(JoinTable table, Pipeline probe, JoinSpec spec, Demand demand, QueryContext context) {
        this.table = table;
        this.probe = probe;
        this.spec = spec;
        this.batchRows = demand.lanes();
        this.context = context;
    }

    @Override
    public int parallelism() {
        return probe.parallelism();
    }

    @Override
    public Cursor open() {
        Cursor pairs = new ProbeCursor(
                probe.open(), new TableMatcher(table, spec, batchRows, context.memory()), spec, false, context);
        return spec.buildKeep() == JoinSpec.Keep.NONE ? pairs : new TailCursor(pairs);
    }

    @Override
    public void close() {
        probe.close();
        table.close();
    }

    private final class TailCursor implements Cursor {
        private final Cursor pairs;
        private final Scratch scratch = new Scratch(context.memory());
        private boolean inTail;
        private int nextRow;

        TailCursor(Cursor pairs) {
            this.pairs = pairs;
        }

        @Override
        public long nextMorsel() {
            synchronized (TableJoinPipeline.this) {
                // Look first: while a cursor is in a morsel, a probe side with a tail of its own may yet have another.
                boolean alone = probing.get() == 0;
                long morsel = pairs.nextMorsel();
                if (morsel != NO_MORSEL) {
                    probing.incrementAndGet();
                    morsels = Math.max(morsels, morsel + 1);
                    return morsel;
                }
                inTail = alone && !tailTaken;
                tailTaken |= inTail;
                return inTail ? morsels : NO_MORSEL;
            }
        }

        @Override
        public @Nullable Batch next() {
            if (inTail) {
                return nextBuildRows();
            }
            Batch batch = pairs.next();
            if (batch == null) {
                probing.decrementAndGet();
            }
            return batch;
        }

        private @Nullable Batch nextBuildRows() {
            Batch kept = null;
            while (kept == null && nextRow < table.size()) {
                context.checkCancelled();
                scratch.reset();
                int count = Math.min(batchRows, table.size() - nextRow);
                Vector matched = Vector.allocate(Layout.BOOL, AxisSet.ROWS, count, scratch);
                for (int row = 0; row < count; row++) {
                    matched.setBoolean(row, table.isMatched(nextRow + row));
                }
                kept = spec.ownRows(spec.buildsLeft(), table.rows(nextRow, count), matched, scratch);
                nextRow += count;
            }
            return kept;
        }

        @Override
        public void close() {
            scratch.close();
            pairs.close();
        }
    }
}

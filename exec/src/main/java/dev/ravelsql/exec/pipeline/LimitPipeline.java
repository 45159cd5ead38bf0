package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.exec.vector.Rows;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** LIMIT and OFFSET: one morsel, which stops reading its input as soon as it has enough. */
public final class LimitPipeline implements Pipeline {
    private final OrderedRows input;
    private final int batchRows;
    private final AtomicBoolean taken = new AtomicBoolean();
    private long toSkip;
    private long toGive;

    public LimitPipeline(OrderedRows input, long offset, long count, Demand demand) {
        this.input = input;
        this.batchRows = demand.lanes();
        this.toSkip = offset;
        this.toGive = count;
    }

    @Override
    public int parallelism() {
        return 1;
    }

    @Override
    public Cursor open() {
        return new Cursor() {

            private Batch batch = Batch.ofRows(1, List.of());
            private int used = 1;

            @Override
            public long nextMorsel() {
                return taken.getAndSet(true) ? NO_MORSEL : 0;
            }

            @Override
            public @Nullable Batch next() {
                while (toGive > 0 && used == Rows.count(batch)) {
                    Batch next = input.next();
                    if (next == null) {
                        return null;
                    }
                    batch = next;
                    used = (int) Math.min(toSkip, Rows.count(next));
                    toSkip -= used;
                }
                int count = (int) Math.min(toGive, Math.min(batchRows, Rows.count(batch) - used));
                used += count;
                toGive -= count;
                return count == 0 ? null : Rows.slice(batch, used - count, count);
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void close() {
        input.close();
    }
}

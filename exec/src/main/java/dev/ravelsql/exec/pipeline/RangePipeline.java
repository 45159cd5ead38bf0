package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.Scratch;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Rows that are already computed and can be read by number, such as the groups of an aggregate. */
public final class RangePipeline implements Pipeline {
    private static final int BATCHES_PER_MORSEL = 4;

    private final long rows;
    private final int batchRows;
    private final Reader reader;
    private final Runnable release;
    private final QueryContext context;
    private final AtomicLong nextMorsel = new AtomicLong();

    @FunctionalInterface
    public interface Reader {
        /** May be called from several threads at once. */
        Batch read(long from, int count, Scratch scratch);
    }

    public RangePipeline(long rows, Demand demand, Reader reader, Runnable release, QueryContext context) {
        this.rows = rows;
        this.batchRows = demand.lanes();
        this.reader = reader;
        this.release = release;
        this.context = context;
    }

    public static Pipeline empty(QueryContext context) {
        return new RangePipeline(0, Demand.ROWS, (_, count, _) -> Batch.ofRows(count, List.of()), () -> {}, context);
    }

    @Override
    public int parallelism() {
        return Math.clamp(rows / (BATCHES_PER_MORSEL * Batch.MAX_LANES), 1, Integer.MAX_VALUE);
    }

    @Override
    public Cursor open() {
        return new Cursor() {
            private final Scratch scratch = new Scratch(context.memory());
            private long position;
            private long end;

            @Override
            public long nextMorsel() {
                long morsel = nextMorsel.getAndIncrement();
                position = morsel * BATCHES_PER_MORSEL * batchRows;
                end = Math.min(rows, position + (long) BATCHES_PER_MORSEL * batchRows);
                return position < rows ? morsel : NO_MORSEL;
            }

            @Override
            public @Nullable Batch next() {
                if (position >= end) {
                    return null;
                }
                context.checkCancelled();
                scratch.reset();
                int count = (int) Math.min(batchRows, end - position);
                position += count;
                return reader.read(position - count, count, scratch);
            }

            @Override
            public void close() {
                scratch.close();
            }
        };
    }

    @Override
    public void close() {
        release.run();
    }
}

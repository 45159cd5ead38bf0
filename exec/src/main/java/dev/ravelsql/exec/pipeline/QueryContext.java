package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.spi.ReadContext;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What every operator of one query shares. */
public record QueryContext(ReadContext read, Scheduler scheduler, int threads) {
    public MemoryAccount memory() {
        return read.memory();
    }

    public void checkCancelled() {
        read.cancellation().check();
    }

    public QueryContext withAtMostThreads(long most) {
        return new QueryContext(read, scheduler, Math.clamp(most, 1, threads));
    }

    /** Runs a pipeline to its end and closes it. Gives the sinks, one for each thread; there is at least one. */
    public <S extends Sink> List<S> drain(Pipeline pipeline, Supplier<S> newSink) {
        try (pipeline) {
            List<S> sinks = Stream.generate(newSink)
                    .limit(Math.min(threads, pipeline.parallelism()))
                    .toList();
            AtomicBoolean failed = new AtomicBoolean();
            scheduler.runAll(sinks.stream()
                    .<Runnable>map(sink -> () -> feed(pipeline, sink, failed))
                    .toList());
            return sinks;
        }
    }

    private void feed(Pipeline pipeline, Sink sink, AtomicBoolean failed) {
        try (Cursor cursor = pipeline.open()) {
            for (long morsel; !failed.get() && (morsel = cursor.nextMorsel()) != Cursor.NO_MORSEL; ) {
                for (Batch batch; !failed.get() && (batch = cursor.next()) != null; ) {
                    sink.accept(batch, morsel);
                }
            }
        } catch (RuntimeException | Error e) {
            failed.set(true);
            throw e;
        }
    }
}

package dev.ravelsql.engine.internal.statement;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.MemoryPool;
import dev.ravelsql.core.usage.EngineStatistics;
import dev.ravelsql.core.usage.QueryStatistics;
import java.time.Duration;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Adds up what an engine's statements cost, and tells Flight Recorder. */
final class Meter {
    private static final boolean HAS_RECORDER =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private final LongAdder ended = new LongAdder();
    private final LongAdder failed = new LongAdder();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder rows = new LongAdder();
    private final LongAdder fetched = new LongAdder();
    private final LongAdder decoded = new LongAdder();
    private final LongAdder hits = new LongAdder();
    private final LongAccumulator peak = new LongAccumulator(Math::max, 0);

    void add(String sql, QueryStatistics cost, @Nullable RavelException failure) {
        ended.increment();
        if (failure != null) {
            failed.increment();
        }
        nanos.add(cost.time().toNanos());
        rows.add(cost.rows());
        fetched.add(cost.bytesFetched());
        decoded.add(cost.bytesDecoded());
        hits.add(cost.cacheHits());
        peak.accumulate(cost.peakMemory());
        if (isRecording()) {
            Events.Query.emit(sql, cost, failure);
        }
    }

    EngineStatistics read(int running, MemoryPool pool) {
        return new EngineStatistics(
                running,
                ended.sum(),
                failed.sum(),
                new QueryStatistics(
                        Duration.ofNanos(nanos.sum()),
                        rows.sum(),
                        fetched.sum(),
                        decoded.sum(),
                        hits.sum(),
                        peak.get()),
                pool.bytesInUse(),
                pool.cache().data().bytes() + pool.cache().coordinates().bytes());
    }

    /** Until a recording starts, the event classes stay unloaded. */
    private static boolean isRecording() {
        return HAS_RECORDER && FlightRecorder.isInitialized();
    }

    static void publish(Supplier<EngineStatistics> statistics) {
        if (isRecording()) {
            Events.Totals.emit(statistics.get());
        }
    }
}

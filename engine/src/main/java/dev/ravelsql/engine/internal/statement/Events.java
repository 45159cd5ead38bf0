package dev.ravelsql.engine.internal.statement;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.error.Secrets;
import dev.ravelsql.core.usage.EngineStatistics;
import dev.ravelsql.core.usage.QueryStatistics;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** What Flight Recorder is told. */
final class Events {
    private Events() {}

    @Category("Ravel")
    @StackTrace(false)
    abstract static class Cost extends Event {
        @Timespan
        long time;

        long rows;

        @DataAmount
        long bytesFetched;

        @DataAmount
        long bytesDecoded;

        long cacheHits;

        @DataAmount
        long peakMemory;

        final void fill(QueryStatistics cost) {
            time = cost.time().toNanos();
            rows = cost.rows();
            bytesFetched = cost.bytesFetched();
            bytesDecoded = cost.bytesDecoded();
            cacheHits = cost.cacheHits();
            peakMemory = cost.peakMemory();
        }
    }

    @Name("dev.ravelsql.Query")
    @Label("Ravel Query")
    static final class Query extends Cost {
        @Nullable
        String sql;

        @Nullable
        String error;

        static void emit(String sql, QueryStatistics cost, @Nullable RavelException failure) {
            Query event = new Query();
            if (event.isEnabled()) {
                event.sql = Secrets.mayBeIn(sql) ? null : sql;
                event.error = failure == null ? null : failure.code().name();
                event.fill(cost);
                event.commit();
            }
        }
    }

    @Name("dev.ravelsql.Engine")
    @Label("Ravel Engine")
    static final class Totals extends Cost {
        int running;
        long ended;
        long failed;

        @DataAmount
        long bytesInUse;

        @DataAmount
        long bytesCached;

        static void emit(EngineStatistics statistics) {
            Totals event = new Totals();
            event.running = statistics.running();
            event.ended = statistics.ended();
            event.failed = statistics.failed();
            event.bytesInUse = statistics.bytesInUse();
            event.bytesCached = statistics.bytesCached();
            event.fill(statistics.totals());
            event.commit();
        }
    }
}

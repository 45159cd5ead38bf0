package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.exec.pipeline.QueryContext;

/** Shares out work on groups among threads. */
final class GroupRanges {
    private GroupRanges() {}

    @FunctionalInterface
    interface Action {
        void run(int first, int count);
    }

    static void forEach(int groups, QueryContext context, Action action) {
        context.inParallel(Math.ceilDiv(groups, Batch.MAX_LANES), range -> {
            int first = range * Batch.MAX_LANES;
            action.run(first, Math.min(Batch.MAX_LANES, groups - first));
        });
    }
}

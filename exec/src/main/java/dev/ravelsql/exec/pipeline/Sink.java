package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;

/** Where one thread puts a pipeline's batches. */
@FunctionalInterface
public interface Sink {
    /** The batch is valid only during the call. */
    void accept(Batch batch, long morsel);
}

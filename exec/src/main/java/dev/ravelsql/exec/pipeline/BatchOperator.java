package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import org.jspecify.annotations.Nullable;

/** A cursor that makes at most one batch from each of its input's. */
public abstract class BatchOperator implements Cursor {
    private final Cursor input;

    protected BatchOperator(Cursor input) {
        this.input = input;
    }

    /** Null if no row is left. */
    protected abstract @Nullable Batch apply(Batch batch);

    /** Frees the operator's own memory. */
    protected abstract void release();

    @Override
    public final long nextMorsel() {
        return input.nextMorsel();
    }

    @Override
    public final @Nullable Batch next() {
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            Batch result = apply(batch);
            if (result != null) {
                return result;
            }
        }
        return null;
    }

    @Override
    public final void close() {
        release();
        input.close();
    }
}

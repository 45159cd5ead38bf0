package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import java.util.function.UnaryOperator;

/**
 * A stream of batches that several threads can share. It is cut into numbered morsels, and each thread takes one
 * morsel at a time through a {@link Cursor} of its own.
 */
public interface Pipeline extends AutoCloseable {
    /** The most threads that are worth starting on it, at least 1. It must still be right if more cursors are opened. */
    int parallelism();

    Cursor open();

    /** Called after every cursor is closed. */
    @Override
    void close();

    /** The same morsels, with each cursor wrapped in an operator. */
    default Pipeline through(UnaryOperator<Cursor> operator) {
        return wrapped(operator, () -> {});
    }

    /** The same batches, with only their first columns. */
    default Pipeline keepingColumns(int count) {
        return through(cursor -> new BatchOperator(cursor) {
            @Override
            protected Batch apply(Batch batch) {
                return new Batch(batch.box(), batch.columns().subList(0, count), batch.mask());
            }

            @Override
            protected void release() {}
        });
    }

    /** This pipeline, which when closed also frees something that it reads. */
    default Pipeline andThenClose(Runnable release) {
        return wrapped(cursor -> cursor, release);
    }

    private Pipeline wrapped(UnaryOperator<Cursor> operator, Runnable release) {
        Pipeline input = this;
        return new Pipeline() {
            @Override
            public int parallelism() {
                return input.parallelism();
            }

            @Override
            public Cursor open() {
                return operator.apply(input.open());
            }

            @Override
            public void close() {
                input.close();
                release.run();
            }
        };
    }
}

package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import org.jspecify.annotations.Nullable;

/** One thread's place in a {@link Pipeline}. It may move between threads, but is used by one at a time. */
public interface Cursor extends AutoCloseable {
    long NO_MORSEL = -1;

    /** Takes the next morsel that no cursor has taken, and gives its number, or {@link #NO_MORSEL}. */
    long nextMorsel();

    /** The morsel's next batch, valid until this cursor is used again; null at the morsel's end. */
    @Nullable
    Batch next();

    @Override
    void close();
}

package dev.ravelsql.exec.join;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import org.jspecify.annotations.Nullable;

/** Finds the build rows whose keys agree with a probe batch's, for one thread. */
interface Matcher extends AutoCloseable {
    void begin(Batch probe);

    /** The next candidate pairs, with left and right columns in order, valid until the next call; null at the end. */
    @Nullable
    Batch nextPairs();

    /** Records which of the last pairs met the join's other conditions: those that {@code passed} has as rows. */
    void confirm(Batch passed);

    /** After the last pairs: which of the probe batch's cells had a confirmed one. Never NULL. */
    Vector matched();

    @Override
    void close();
}

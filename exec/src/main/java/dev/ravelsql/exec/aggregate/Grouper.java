package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.BatchEvaluator;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Gives rows their groups' numbers, for one thread. Dense and hashed grouping differ in this alone. */
interface Grouper extends AutoCloseable {
    /**
     * The evaluator has begun this batch.
     *
     * @param stateBytes how much memory the groups so far take outside the grouper
     */
    GroupNumbers number(Batch batch, BatchEvaluator evaluator, long stateBytes);

    /** One more than the highest number that it can have given. */
    int size();

    /**
     * Takes over the groups of another thread's grouper of the same kind. Gives an int for each, its number here, or
     * null if all keep their numbers.
     */
    @Nullable
    MemorySegment absorb(Grouper other, Scratch scratch);

    @Override
    void close();
}

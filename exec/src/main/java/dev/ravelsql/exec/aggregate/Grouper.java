package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.BatchEvaluator;
import java.lang.foreign.MemorySegment;

/** Gives rows their groups' numbers, for one thread. Dense and hashed grouping differ in this alone. */
interface Grouper extends AutoCloseable {
    /** The evaluator has begun this batch. */
    GroupNumbers number(Batch batch, BatchEvaluator evaluator);

    /** One more than the highest number that it can have given. */
    int size();

    /** Takes over some groups of another thread's grouper of the same kind, and gives their numbers here as ints. */
    MemorySegment absorb(Grouper other, int from, int count, Scratch scratch);

    /** The keys of some groups, masked to those that have a row. */
    Batch keys(int from, int count, Scratch scratch);

    @Override
    void close();
}

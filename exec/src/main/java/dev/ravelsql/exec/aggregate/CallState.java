package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.planner.plan.Aggregate;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One aggregate call's state for all groups, on one thread. */
interface CallState extends AutoCloseable {
    /** A state that {@link #collects} spills what it holds past the budget. */
    static CallState of(AggregateFunction function, boolean distinct, long budget, QueryContext context) {
        if (distinct) {
            return new DistinctState(function, budget, context);
        }
        return function.accumulator().grows()
                ? new GrowingState(function, budget, context)
                : new PlainState(function, context);
    }

    /** Whether a call's state grows with the rows, and not only with the groups. */
    static boolean collects(Aggregate.Call call) {
        return call.distinct() || call.function().accumulator().grows();
    }

    void reserve(int groups);

    /** The memory that it takes for its groups, without what it collects under its own budget. */
    long bytes();

    void add(Box box, GroupNumbers groups, List<Vector> arguments, @Nullable Vector mask, Scratch scratch);

    /**
     * Takes in another thread's state of the same kind.
     *
     * @param numbers our number for each of its groups, as an int; null if they are the same
     */
    void absorb(CallState other, @Nullable MemorySegment numbers, int count);

    /** Called once, after all rows and all other threads' states are in. */
    void seal(int groups);

    /** The answers for consecutive groups. Several threads may ask at once. */
    Vector finish(int from, int count, Scratch scratch);

    @Override
    void close();
}

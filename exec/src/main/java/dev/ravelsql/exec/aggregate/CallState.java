package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One aggregate call's state for all groups, on one thread. */
interface CallState extends AutoCloseable {
    void reserve(int groups);

    void add(Box box, GroupNumbers groups, List<Vector> arguments, @Nullable Vector mask, Scratch scratch);

    /** Takes in another thread's state of the same kind. {@code numbers} has an int for each of its groups: ours. */
    void absorb(CallState other, MemorySegment numbers, int count, Scratch scratch);

    /** Called once, after all rows and all other threads' states are in. */
    void seal(Scratch scratch);

    /** The answers for consecutive groups. Several threads may ask at once. */
    Vector finish(int from, int count, Scratch scratch);

    @Override
    void close();
}

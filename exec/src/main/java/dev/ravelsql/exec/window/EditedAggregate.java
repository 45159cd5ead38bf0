package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate that keeps the values in its frame, and is told of each row that enters or leaves. */
abstract class EditedAggregate implements FrameAggregate {
    private final Steps leaving;
    private final Steps entering;
    private final Steps.Visitor remove = (arguments, mask, from, count) -> edit(arguments, mask, from, count, -1);
    private final Steps.Visitor add = (arguments, mask, from, count) -> edit(arguments, mask, from, count, 1);
    private long first;
    private long last;

    EditedAggregate(Supplier<Steps> steps) {
        leaving = steps.get();
        entering = steps.get();
    }

    /** Adds the lanes that the mask sets if {@code change} is 1, and removes them if it is -1. */
    abstract void edit(List<Vector> arguments, @Nullable MemorySegment mask, int from, int count, int change);

    /** Forgets all rows. */
    abstract void clear();

    /** Whether so much is left over from rows that have gone that it pays to add the frame's rows afresh. */
    boolean isCluttered(long rows) {
        return false;
    }

    abstract void finish(Vector result, int lane);

    abstract void release();

    @Override
    public final void answer(long start, long frameEnd, Vector result, int lane) {
        long end = Math.max(start, frameEnd);
        if (start >= last || end <= first || isCluttered(end - start)) {
            clear();
            first = start;
            last = start;
        }
        leaving.read(start, first, add);
        leaving.read(first, start, remove);
        entering.read(last, end, add);
        entering.read(end, last, remove);
        first = start;
        last = end;
        finish(result, lane);
    }

    @Override
    public final void close() {
        leaving.close();
        entering.close();
        release();
    }
}

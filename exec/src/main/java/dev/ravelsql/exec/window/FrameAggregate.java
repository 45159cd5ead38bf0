package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;

/** An aggregate that follows a frame as it moves. It is cheapest when neither end goes back. */
public interface FrameAggregate extends AutoCloseable {
    /** Writes the aggregate of the rows from {@code start} up to {@code end}. Its strings last until the next call. */
    void answer(long start, long end, Vector result, int lane);

    @Override
    void close();
}

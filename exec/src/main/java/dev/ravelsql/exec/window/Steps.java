package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate's input along the window's order. A step has one lane for each of the partitions that move together:
 * one for sorted rows, and many on a grid.
 */
public interface Steps extends AutoCloseable {
    /** Takes a stretch of lanes. The arguments are flat, and the mask leaves out what the call's filter does. */
    @FunctionalInterface
    interface Visitor {
        void visit(List<Vector> arguments, @Nullable MemorySegment mask, int from, int count);
    }

    /** Visits the steps from {@code from} up to {@code to} in order, each stretch holding whole steps. */
    void read(long from, long to, Visitor visitor);

    @Override
    void close();
}

package dev.ravelsql.kernels;

import java.lang.foreign.MemorySegment;

/**
 * Lane-by-lane arithmetic. The output may be an input itself. Methods that take a type are for floats, and beside FLOAT
 * lanes a constant is first rounded to float32. Those for int64 wrap around, and return whether any lane did.
 */
public interface Arithmetic {
    void apply(LaneType type, Operation operation, MemorySegment left, MemorySegment right, MemorySegment out, int n);

    void apply(LaneType type, Operation operation, MemorySegment left, double right, MemorySegment out, int n);

    void apply(LaneType type, Operation operation, double left, MemorySegment right, MemorySegment out, int n);

    void negate(LaneType type, MemorySegment values, MemorySegment out, int n);

    void abs(LaneType type, MemorySegment values, MemorySegment out, int n);

    void sqrt(LaneType type, MemorySegment values, MemorySegment out, int n);

    boolean addLongs(MemorySegment left, MemorySegment right, MemorySegment out, int n);

    boolean addLongs(MemorySegment left, long right, MemorySegment out, int n);

    boolean subtractLongs(MemorySegment left, MemorySegment right, MemorySegment out, int n);

    boolean subtractLongs(MemorySegment left, long right, MemorySegment out, int n);

    boolean subtractLongs(long left, MemorySegment right, MemorySegment out, int n);
}

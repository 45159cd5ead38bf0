package dev.ravelsql.io;

import dev.ravelsql.core.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The bytes of several ranges, in the order in which they were asked for. They are valid until this is closed. */
public final class Slices implements AutoCloseable {
    private final Buffer buffer;
    private final List<MemorySegment> segments;

    Slices(Buffer buffer, List<MemorySegment> segments) {
        this.buffer = buffer;
        this.segments = segments;
    }

    public MemorySegment get(int index) {
        return segments.get(index);
    }

    @Override
    public void close() {
        buffer.close();
    }
}

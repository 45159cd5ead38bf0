package dev.ravelsql.exec.vector;

import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Off-heap bytes that keep their contents as they grow. Growing moves them, so ask again for the segment. */
public final class GrowingBuffer implements AutoCloseable {
    private final MemoryAccount memory;
    private @Nullable Buffer buffer;
    private MemorySegment segment = MemorySegment.NULL;

    public GrowingBuffer(MemoryAccount memory) {
        this.memory = memory;
    }

    public MemorySegment segment() {
        return segment;
    }

    /** At least this many bytes, of which the new ones are uninitialized. */
    public MemorySegment reserve(long bytes) {
        if (bytes > segment.byteSize()) {
            Buffer larger = memory.allocate(Math.max(bytes, 2 * segment.byteSize()));
            larger.segment().copyFrom(segment);
            close();
            buffer = larger;
            segment = larger.segment();
        }
        return segment;
    }

    /** At least this many bytes, of which the new ones are zero. */
    public MemorySegment reserveZeroed(long bytes) {
        long before = segment.byteSize();
        if (bytes > before) {
            reserve(bytes).asSlice(before).fill((byte) 0);
        }
        return segment;
    }

    @Override
    public void close() {
        if (buffer != null) {
            buffer.close();
        }
        buffer = null;
        segment = MemorySegment.NULL;
    }
}

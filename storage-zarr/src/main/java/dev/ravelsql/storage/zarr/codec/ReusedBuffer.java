package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.core.memory.Buffer;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Working memory that grows on demand, and is otherwise the same cache-warm bytes each time. */
public final class ReusedBuffer {
    private final Decoding decoding;
    private @Nullable Buffer buffer;

    public ReusedBuffer(Decoding decoding) {
        this.decoding = decoding;
    }

    /** Whatever was here before may be gone. */
    public MemorySegment take(long size) {
        if (buffer == null || buffer.segment().byteSize() < size) {
            long before = buffer == null ? 0 : buffer.segment().byteSize();
            if (buffer != null) {
                buffer.close();
                buffer = null;
            }
            buffer = decoding.allocate(Math.max(size, before + before / 4));
        }
        return buffer.segment().asSlice(0, size);
    }
}

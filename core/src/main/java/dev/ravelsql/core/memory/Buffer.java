package dev.ravelsql.core.memory;

import java.lang.foreign.MemorySegment;
import org.apache.arrow.memory.ArrowBuf;

/** Off-heap bytes with one owner. The segment must not be touched after {@link #close}, which may be repeated. */
public final class Buffer implements AutoCloseable {
    static final int ALIGNMENT = 64;

    private final MemoryAccount account;
    private final ArrowBuf block;
    private final MemorySegment segment;

    Buffer(MemoryAccount account, ArrowBuf block, long size) {
        this.account = account;
        this.block = block;
        this.segment = aligned(block, size);
    }

    @SuppressWarnings("restricted")
    static MemorySegment aligned(ArrowBuf block, long size) {
        return MemorySegment.ofAddress((block.memoryAddress() + ALIGNMENT - 1) & -ALIGNMENT)
                .reinterpret(size);
    }

    public MemorySegment segment() {
        return segment;
    }

    ArrowBuf block() {
        return block;
    }

    @Override
    public void close() {
        account.release(this);
    }
}

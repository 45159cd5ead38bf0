package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.core.grid.IndexRanges;
import java.lang.foreign.MemorySegment;

/**
 * A chunk at one stage of decoding, for one thread at a time. Each codec wraps the stage before it and works on demand,
 * so one that can decode a part asks only for a part.
 */
public abstract class Bytes {
    /** Every byte, however many there are. */
    public static final IndexRanges ALL = IndexRanges.of(0, Long.MAX_VALUE);

    protected final Decoding decoding;
    private final ReusedBuffer viewed;

    protected Bytes(Decoding decoding) {
        this.decoding = decoding;
        this.viewed = new ReusedBuffer(decoding);
    }

    public static Bytes of(MemorySegment segment, Decoding decoding) {
        return new WholeBytes(() -> {}, () -> segment, decoding);
    }

    /** Announces ranges that will be read, and waits for any network. Whatever lies past the end is ignored. */
    public abstract void expect(IndexRanges ranges);

    /** Call {@link #expect} first, as that is when a remote object's size is learnt. */
    public abstract long size();

    /** The range must lie within {@link #size}. */
    public abstract void copy(long offset, long length, MemorySegment target, long targetOffset);

    /** False only if no float in this range of bytes is within the bounds. It is asked where it is cheaper than a copy. */
    public boolean mayHold(long offset, long length, FloatBounds bounds) {
        return true;
    }

    /** As {@link #copy}, in place where possible. The view is valid until the next call on these bytes. */
    public MemorySegment view(long offset, long length) {
        MemorySegment view = viewed.take(length);
        copy(offset, length, view, 0);
        return view;
    }

    public final MemorySegment whole() {
        expect(ALL);
        decoding.checkSize(size(), BytesCodec.UNKNOWN_SIZE);
        return view(0, size());
    }
}

package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.core.grid.IndexRanges;
import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The output of a codec that needs all its input. It is decoded once, when first read. */
final class WholeBytes extends Bytes {
    private final Runnable fetcher;
    private final Supplier<MemorySegment> decoder;
    private @Nullable MemorySegment decoded;

    WholeBytes(Runnable fetcher, Supplier<MemorySegment> decoder, Decoding decoding) {
        super(decoding);
        this.fetcher = fetcher;
        this.decoder = decoder;
    }

    @Override
    public void expect(IndexRanges ranges) {
        if (decoded == null) {
            fetcher.run();
        }
    }

    @Override
    public long size() {
        return decoded().byteSize();
    }

    @Override
    public void copy(long offset, long length, MemorySegment target, long targetOffset) {
        MemorySegment.copy(decoded(), offset, target, targetOffset, length);
    }

    @Override
    public MemorySegment view(long offset, long length) {
        return decoded().asSlice(offset, length);
    }

    private MemorySegment decoded() {
        if (decoded == null) {
            decoded = decoder.get();
        }
        return decoded;
    }
}

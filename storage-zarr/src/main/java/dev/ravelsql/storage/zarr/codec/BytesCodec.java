package dev.ravelsql.storage.zarr.codec;

import java.lang.foreign.MemorySegment;
import java.util.function.Supplier;

/** A codec from bytes to bytes: a compressor, a checksum, or a filter over a flat buffer. */
interface BytesCodec {
    long UNKNOWN_SIZE = -1;

    /** What {@code decodedSize} bytes encode to, where that doesn't depend on their values. */
    default long encodedSize(long decodedSize) {
        return UNKNOWN_SIZE;
    }

    /** Whether decoding a part costs only that part's share. */
    default boolean decodesParts() {
        return false;
    }

    /**
     * Reads nothing yet.
     *
     * @param size of the decoded bytes, or {@link #UNKNOWN_SIZE}
     */
    Bytes decode(Bytes encoded, long size, Decoding decoding);

    /** A codec that decodes all or nothing. */
    interface Whole extends BytesCodec {
        /** The result may be a slice of {@code encoded}. The caller checks its size. */
        MemorySegment decodeWhole(MemorySegment encoded, long size, Decoding decoding);

        @Override
        default Bytes decode(Bytes encoded, long size, Decoding decoding) {
            Supplier<MemorySegment> decoder = () -> {
                MemorySegment decoded = decodeWhole(encoded.whole(), size, decoding);
                decoding.checkSize(decoded.byteSize(), size);
                return decoded;
            };
            return new WholeBytes(() -> encoded.expect(Bytes.ALL), decoder, decoding);
        }
    }
}

package dev.ravelsql.storage.zarr.chunk;

import dev.ravelsql.io.ObjectHandle;
import dev.ravelsql.storage.zarr.codec.Bytes;
import dev.ravelsql.storage.zarr.codec.Decoding;
import java.lang.foreign.MemorySegment;

/** Where the encoded bytes of a chunk or a shard are. */
sealed interface Extent {
    /** For a whole object, call it only after a read has found the object. */
    long size();

    Extent slice(long offset, long length);

    /** Reads nothing yet. The size once decoded is a hint of how much is worth reading at first. */
    Bytes bytes(long decodedSize, Decoding decoding);

    /** In a store. The length is {@link #WHOLE_OBJECT} for an object that has not been seen yet, and may not exist. */
    record Stored(ObjectHandle handle, boolean remote, long offset, long length) implements Extent {
        static final long WHOLE_OBJECT = -1;

        @Override
        public long size() {
            return length == WHOLE_OBJECT ? handle.size() : length;
        }

        @Override
        public Stored slice(long start, long count) {
            return new Stored(handle, remote, offset + start, count);
        }

        @Override
        public Bytes bytes(long decodedSize, Decoding decoding) {
            return new ObjectBytes(this, decodedSize, decoding);
        }
    }

    /** In memory already. */
    record Held(MemorySegment segment) implements Extent {
        @Override
        public long size() {
            return segment.byteSize();
        }

        @Override
        public Held slice(long offset, long length) {
            return new Held(segment.asSlice(offset, length));
        }

        @Override
        public Bytes bytes(long decodedSize, Decoding decoding) {
            return Bytes.of(segment, decoding);
        }
    }
}

package dev.ravelsql.storage.zarr.codec;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Booleans as bits, highest first, after a byte that counts the last byte's spare bits. */
record PackBits() implements BytesCodec.Whole {
    @Override
    public long encodedSize(long decodedSize) {
        return 1 + Math.ceilDiv(decodedSize, Byte.SIZE);
    }

    @Override
    public MemorySegment decodeWhole(MemorySegment encoded, long size, Decoding decoding) {
        long count = encoded.byteSize() == 0
                ? -1
                : Byte.SIZE * (encoded.byteSize() - 1) - LittleEndian.unsignedByte(encoded, 0);
        if (count < 0) {
            throw decoding.corrupt("its packed bits have no valid header");
        }
        decoding.checkSize(count, size);
        MemorySegment decoded = decoding.allocate(count).segment();
        for (long i = 0; i < count; i++) {
            decoded.set(ValueLayout.JAVA_BYTE, i, (byte)
                    (LittleEndian.unsignedByte(encoded, 1 + i / 8) >> (~i & 7) & 1));
        }
        return decoded;
    }
}

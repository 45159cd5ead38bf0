package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The current block of a Blosc frame: decompressed, but left as byte planes until a range of it is copied out. */
final class BloscBlock {
    private final BloscHeader header;
    private final Decoding decoding;
    private final ReusedBuffer decompressed;
    private final ReusedBuffer unshuffled;
    private MemorySegment data = MemorySegment.NULL;

    /** The bytes in each plane; 0 if the data is in plain order. */
    private int planeSize;

    BloscBlock(BloscHeader header, Decoding decoding) {
        this.header = header;
        this.decoding = decoding;
        decompressed = new ReusedBuffer(decoding);
        unshuffled = new ReusedBuffer(decoding);
    }

    /** Decodes enough of a block to give its first {@code needed} bytes. */
    void decode(int block, MemorySegment stored, int needed) {
        int size = header.size(block);
        int typeSize = header.typeSize();
        int elements = size / typeSize;
        int streams = header.streams(block);
        int streamSize = size / streams;
        if (streamSize * streams != size) {
            throw decoding.corrupt("its Blosc blocks do not divide into streams");
        }
        data = decompressed.take(size);
        planeSize = header.isByteShuffled() ? elements : 0;
        boolean bitShuffled = header.isBitShuffled(block);
        long at = 0;
        for (int stream = 0; stream < streams; stream++) {
            long left = stored.byteSize() - at - Integer.BYTES;
            if (left < 0 || LittleEndian.unsignedInt(stored, at) > left) {
                throw decoding.corrupt("a stream runs past the end of Blosc block " + block);
            }
            MemorySegment source = stored.asSlice(at + Integer.BYTES, LittleEndian.unsignedInt(stored, at));
            at += Integer.BYTES + source.byteSize();
            int start = stream * streamSize;
            int prefix = bitShuffled ? streamSize : neededOf(start, streamSize, needed);
            if (source.byteSize() == streamSize) {
                MemorySegment.copy(source, 0, data, start, prefix);
                decoding.context().counters().addDecoded(prefix);
            } else if (prefix > 0) {
                header.compression().decompress(source, data.asSlice(start, streamSize), prefix, decoding);
            }
        }
        if (bitShuffled) {
            MemorySegment plain = unshuffled.take(size);
            Kernels.SHUFFLE.unshuffleBits(data, 0, typeSize, elements, plain, 0);
            int tail = elements * typeSize;
            MemorySegment.copy(data, tail, plain, tail, size - tail);
            data = plain;
        }
    }

    /** How much of a stream it takes to give the block's first {@code needed} bytes. */
    private int neededOf(int streamStart, int streamSize, int needed) {
        if (needed > planeSize * header.typeSize()) {
            return Math.clamp(needed - streamStart, 0, streamSize);
        }
        // The stream is one plane or all of them, and its last plane can stop early.
        int lastPlane = streamSize == planeSize ? 0 : planeSize * (header.typeSize() - 1);
        return lastPlane + Math.ceilDiv(needed, header.typeSize());
    }

    void copy(int offset, int length, MemorySegment target, long targetOffset) {
        int typeSize = header.typeSize();
        int end = offset + length;
        int shuffledEnd = Math.min(end, planeSize * typeSize);
        long shift = targetOffset - offset;
        int at = offset;
        // Blosc's elements need not be the array's, so a range may start or end inside one.
        for (; at < shuffledEnd && at % typeSize != 0; at++) {
            copyByte(at, target, shift + at);
        }
        int count = (shuffledEnd - at) / typeSize;
        if (count > 0) {
            Kernels.SHUFFLE.unshuffle(data, 0, planeSize, typeSize, at / typeSize, count, target, shift + at);
            at += count * typeSize;
        }
        for (; at < shuffledEnd; at++) {
            copyByte(at, target, shift + at);
        }
        if (at < end) {
            MemorySegment.copy(data, at, target, shift + at, end - at);
        }
    }

    private void copyByte(int offset, MemorySegment target, long targetOffset) {
        long shuffled = (long) (offset % header.typeSize()) * planeSize + offset / header.typeSize();
        target.set(ValueLayout.JAVA_BYTE, targetOffset, data.get(ValueLayout.JAVA_BYTE, shuffled));
    }
}

package dev.ravelsql.storage.zarr.codec;

import java.lang.foreign.MemorySegment;

/**
 * Blosc's own compressor, a variant of FastLZ. Each token's top three bits are 0 for up to 32 literal bytes, or else
 * the length of a match; its low five bits are the count of literals, or the high part of the match's distance.
 */
final class BloscLz {
    private static final int LONG_MATCH = 7;
    private static final int FAR_MATCH = 8191;

    private BloscLz() {}

    /** Fills at least the first {@code needed} bytes of {@code target}, and tells whether the input was sound. */
    static boolean decompress(MemorySegment source, MemorySegment target, int needed) {
        long sourceSize = source.byteSize();
        long in = 0;
        long out = 0;
        while (out < needed) {
            // Every token is followed by at least one byte.
            if (in + 1 >= sourceSize) {
                return false;
            }
            int token = LittleEndian.unsignedByte(source, in);
            // The first token is always literals, and its top bits mark the format's version.
            long length = in++ == 0 ? 0 : token >> 5;
            if (length == 0) {
                int count = (token & 31) + 1;
                if (count > sourceSize - in || count > target.byteSize() - out) {
                    return false;
                }
                MemorySegment.copy(source, in, target, out, count);
                in += count;
                out += count;
                continue;
            }
            for (boolean more = length == LONG_MATCH; more; ) {
                if (in + 1 >= sourceSize) {
                    return false;
                }
                int extra = LittleEndian.unsignedByte(source, in++);
                length += extra;
                more = extra == 255;
            }
            length += 2;
            int distance = (token & 31) << 8 | LittleEndian.unsignedByte(source, in++);
            if (distance == FAR_MATCH) {
                if (in + 2 > sourceSize) {
                    return false;
                }
                distance += LittleEndian.unsignedByte(source, in) << 8 | LittleEndian.unsignedByte(source, in + 1);
                in += 2;
            }
            long from = out - distance - 1;
            if (from < 0 || length > target.byteSize() - out) {
                return false;
            }
            // A match that overlaps its own output repeats, so each copy can be twice as long as the last.
            for (long end = out + length; out < end; ) {
                long count = Math.min(out - from, end - out);
                MemorySegment.copy(target, from, target, out, count);
                out += count;
            }
        }
        return needed < target.byteSize() || in == sourceSize;
    }
}

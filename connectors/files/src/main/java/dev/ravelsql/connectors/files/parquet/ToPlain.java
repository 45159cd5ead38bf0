package dev.ravelsql.connectors.files.parquet;

import static dev.ravelsql.connectors.files.DamagedFileException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.memory.Scratch;
import java.lang.foreign.MemorySegment;

/** Rewrites a page of the other encodings as PLAIN, so that each type has one decoder. */
final class ToPlain {
    private ToPlain() {}

    /** BYTE_STREAM_SPLIT. */
    static MemorySegment interleave(MemorySegment data, int width, Scratch scratch) {
        require(width > 0 && data.byteSize() % width == 0, "a page has the wrong size");
        long count = data.byteSize() / width;
        MemorySegment plain = scratch.allocate(data.byteSize());
        for (int stream = 0; stream < width; stream++) {
            for (long i = 0; i < count; i++) {
                plain.set(JAVA_BYTE, i * width + stream, data.get(JAVA_BYTE, stream * count + i));
            }
        }
        return plain;
    }

    /** DELTA_BINARY_PACKED. */
    static MemorySegment deltas(MemorySegment data, int rows, int width, Scratch scratch) {
        require(width == Integer.BYTES || width == Long.BYTES, "a page's encoding does not fit its type");
        return deltas(new Bits(data), rows, width, scratch);
    }

    /** DELTA_LENGTH_BYTE_ARRAY, or DELTA_BYTE_ARRAY if each value shares a prefix with the one before. */
    static MemorySegment byteArrays(MemorySegment data, int rows, boolean prefixed, int width, Scratch scratch) {
        Bits bits = new Bits(data);
        MemorySegment prefixes = prefixed ? deltas(bits, rows, Integer.BYTES, scratch) : MemorySegment.NULL;
        MemorySegment suffixes = deltas(bits, rows, Integer.BYTES, scratch);
        long count = suffixes.byteSize() / Integer.BYTES;
        int header = width == Plain.VARIABLE ? Integer.BYTES : 0;
        long size = 0;
        for (long i = 0, length = 0; i < count; i++) {
            int prefix = prefixed ? prefixes.getAtIndex(JAVA_INT, i) : 0;
            int suffix = suffixes.getAtIndex(JAVA_INT, i);
            require(prefix >= 0 && prefix <= length && suffix >= 0, "a value has an impossible length");
            length = (long) prefix + suffix;
            require(length <= data.byteSize() && (header > 0 || length == width), "a value has an impossible length");
            size += header + length;
        }
        require(size <= Integer.MAX_VALUE, "a page is too large");
        MemorySegment plain = scratch.allocate(size);
        for (long i = 0, at = 0, previous = 0; i < count; i++) {
            int prefix = prefixed ? prefixes.getAtIndex(JAVA_INT, i) : 0;
            int suffix = suffixes.getAtIndex(JAVA_INT, i);
            if (header > 0) {
                plain.set(JAVA_INT_UNALIGNED, at, prefix + suffix);
            }
            at += header;
            MemorySegment.copy(plain, previous, plain, at, prefix);
            MemorySegment.copy(bits.take(suffix), 0, plain, at + prefix, suffix);
            previous = at;
            at += (long) prefix + suffix;
        }
        return plain;
    }

    private static MemorySegment deltas(Bits bits, int rows, int width, Scratch scratch) {
        long blockSize = bits.varint();
        long miniblocks = bits.varint();
        long count = bits.varint();
        long value = bits.zigzag();
        require(
                count >= 0
                        && count <= rows
                        && miniblocks > 0
                        && blockSize >= miniblocks
                        && blockSize <= Integer.MAX_VALUE,
                "a page of deltas has an impossible header");
        long perMiniblock = blockSize / miniblocks;
        MemorySegment plain = scratch.allocate(count * width);
        if (count > 0) {
            put(plain, 0, width, value);
        }
        for (long done = 1; done < count; ) {
            long leastDelta = bits.zigzag();
            MemorySegment widths = bits.take(miniblocks);
            for (long miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
                int bitWidth = widths.get(JAVA_BYTE, miniblock);
                require(bitWidth >= 0 && bitWidth <= Long.SIZE, "a page has an impossible bit width");
                long used = Math.min(perMiniblock, count - done);
                for (long i = 0; i < used; i++) {
                    value += leastDelta + bits.next(bitWidth);
                    put(plain, done++, width, value);
                }
                bits.skip((perMiniblock - used) * bitWidth);
            }
        }
        return plain;
    }

    private static void put(MemorySegment plain, long index, int width, long value) {
        if (width == Long.BYTES) {
            plain.setAtIndex(JAVA_LONG, index, value);
        } else {
            plain.setAtIndex(JAVA_INT, index, (int) value);
        }
    }
}

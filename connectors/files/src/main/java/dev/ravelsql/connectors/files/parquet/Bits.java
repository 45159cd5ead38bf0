package dev.ravelsql.connectors.files.parquet;

import static dev.ravelsql.connectors.files.DamagedFileException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** A position in bytes that hold variable-length and bit-packed numbers, lowest bits first. */
final class Bits {
    private final MemorySegment bytes;
    private long bit;

    Bits(MemorySegment bytes) {
        this.bytes = bytes;
    }

    long varint() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            require(shift < Long.SIZE, "a number is too long");
            long group = next(Byte.SIZE);
            number |= (group & 0x7F) << shift;
            if (group < 0x80) {
                return number;
            }
        }
    }

    long zigzag() {
        long number = varint();
        return (number >>> 1) ^ -(number & 1);
    }

    /** A number of up to 64 bits. */
    long next(int width) {
        long number = 0;
        for (int got = 0; got < width; ) {
            int offset = (int) (bit & 7);
            int taken = Math.min(Byte.SIZE - offset, width - got);
            number |= (long) ((bytes.get(JAVA_BYTE, bit >>> 3) >> offset) & ((1 << taken) - 1)) << got;
            got += taken;
            bit += taken;
        }
        return number;
    }

    /** Numbers of up to 32 bits. */
    void next(int width, int[] target, int from, int to) {
        long mask = (1L << width) - 1;
        long at = bit;
        int i = from;
        if (((at + (long) (to - from) * width) >>> 3) + Long.BYTES <= bytes.byteSize()) {
            // One load has at least 57 bits to give.
            if (width <= 14) {
                for (; i + 4 <= to; i += 4, at += 4L * width) {
                    long word = bytes.get(JAVA_LONG_UNALIGNED, at >>> 3) >>> (at & 7);
                    target[i] = (int) (word & mask);
                    target[i + 1] = (int) ((word >>> width) & mask);
                    target[i + 2] = (int) ((word >>> (2 * width)) & mask);
                    target[i + 3] = (int) ((word >>> (3 * width)) & mask);
                }
            }
            for (; i < to; i++, at += width) {
                target[i] = (int) ((bytes.get(JAVA_LONG_UNALIGNED, at >>> 3) >>> (at & 7)) & mask);
            }
            bit = at;
        }
        for (; i < to; i++) {
            target[i] = (int) next(width);
        }
    }

    void skip(long bits) {
        bit += bits;
    }

    /** The next whole bytes. */
    MemorySegment take(long length) {
        MemorySegment taken = bytes.asSlice(bit >>> 3, length);
        bit += length * Byte.SIZE;
        return taken;
    }
}

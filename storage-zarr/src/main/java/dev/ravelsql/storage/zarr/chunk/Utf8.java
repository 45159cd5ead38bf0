package dev.ravelsql.storage.zarr.chunk;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.storage.zarr.metadata.StoredType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/** Makes valid UTF-8 of stored strings. What isn't text is written as an escape, so different values stay different. */
public final class Utf8 {
    private Utf8() {}

    /** A {@link Layout#TEXT} for each of {@code count} values if they are strings, or else the values themselves. */
    public static MemorySegment ofStrings(StoredType type, MemorySegment values, long count, Scratch scratch) {
        boolean fixed = type instanceof StoredType.FixedBytes || type instanceof StoredType.FixedUtf32;
        if (!fixed && !(type instanceof StoredType.VariableText)) {
            return values;
        }
        MemorySegment texts = fixed ? scratch.allocate(count * Layout.TEXT.width()) : values;
        int unit = type instanceof StoredType.FixedUtf32 ? Integer.BYTES : 1;
        for (long i = 0; i < count; i++) {
            long address =
                    fixed ? values.address() + i * type.width() : values.getAtIndex(ValueLayout.JAVA_LONG, 2 * i);
            long length =
                    fixed ? unpadded(address, type.width(), unit) : values.getAtIndex(ValueLayout.JAVA_LONG, 2 * i + 1);
            if (unit > 1) {
                length = narrowIfAscii(address, length);
            }
            if (unit > 1 ? length < 0 : !isAscii(address, length)) {
                MemorySegment stored = Text.bytes(address, Math.abs(length));
                byte[] text = (unit > 1 ? fromUtf32(stored) : fromUtf8(stored)).getBytes(StandardCharsets.UTF_8);
                MemorySegment copy = scratch.allocateUnaligned(text.length).copyFrom(MemorySegment.ofArray(text));
                address = copy.address();
                length = text.length;
            }
            texts.setAtIndex(ValueLayout.JAVA_LONG, 2 * i, address);
            texts.setAtIndex(ValueLayout.JAVA_LONG, 2 * i + 1, length);
        }
        return texts;
    }

    private static long unpadded(long address, int width, int unit) {
        int length = width;
        while (length > 0 && Text.byteAt(address + length - 1) == 0) {
            length--;
        }
        return (long) Math.ceilDiv(length, unit) * unit;
    }

    private static boolean isAscii(long address, long length) {
        int bits = 0;
        for (long i = 0; i < length; i++) {
            bits |= Text.byteAt(address + i);
        }
        return bits >= 0;
    }

    /** Rewrites UTF-32 in place and gives its new length, or gives {@code -length} if it isn't all ASCII. */
    private static long narrowIfAscii(long address, long length) {
        MemorySegment text = Text.bytes(address, length);
        long count = length / Integer.BYTES;
        for (long i = 0; i < count; i++) {
            if (text.getAtIndex(ValueLayout.JAVA_INT, i) >>> 7 != 0) {
                return -length;
            }
        }
        for (long i = 0; i < count; i++) {
            text.set(ValueLayout.JAVA_BYTE, i, (byte) text.getAtIndex(ValueLayout.JAVA_INT, i));
        }
        return count;
    }

    private static String fromUtf32(MemorySegment stored) {
        StringBuilder text = new StringBuilder();
        for (int code : stored.toArray(ValueLayout.JAVA_INT)) {
            if (Character.isValidCodePoint(code) && Character.getType(code) != Character.SURROGATE) {
                text.appendCodePoint(code);
            } else {
                text.append("\\U%08X".formatted(code));
            }
        }
        return text.toString();
    }

    private static String fromUtf8(MemorySegment stored) {
        ByteBuffer bytes = stored.asByteBuffer();
        CharBuffer run = CharBuffer.allocate(bytes.remaining());
        CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
        StringBuilder text = new StringBuilder();
        while (bytes.hasRemaining()) {
            boolean stuck = decoder.decode(bytes, run.clear(), true).isError();
            text.append(run.flip());
            if (stuck) {
                text.append("\\x%02X".formatted(bytes.get()));
            }
        }
        return text.toString();
    }
}

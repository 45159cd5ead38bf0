package dev.ravelsql.connectors.files.parquet;

import static dev.ravelsql.connectors.files.DamagedFileException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;

/** Decodes values in the PLAIN encoding, which dictionaries and statistics use too. */
@FunctionalInterface
interface Plain {
    /** The width of values that each start with their length. */
    int VARIABLE = -1;

    Plain NOTHING = (_, at, _, _, _) -> at;

    /** Fills the first {@code count} lanes, and answers where the next value starts. Text points into the page. */
    long decode(MemorySegment page, long at, int count, Vector target, Scratch scratch);

    /** Sets one lane from the bytes of one value. */
    @FunctionalInterface
    interface One {
        void decode(MemorySegment page, long at, int length, Vector target, int lane, Scratch scratch);
    }

    default Plain then(LongUnaryOperator conversion) {
        return (page, at, count, target, scratch) -> {
            long end = decode(page, at, count, target, scratch);
            for (int i = 0; i < count; i++) {
                target.setLong(i, conversion.applyAsLong(target.getLong(i)));
            }
            return end;
        };
    }

    static Plain copied(int width) {
        return (page, at, count, target, _) -> {
            long bytes = (long) count * width;
            MemorySegment.copy(page, at, target.data(), 0, bytes);
            return at + bytes;
        };
    }

    static Plain integers(int width, boolean signed) {
        if (width == Long.BYTES) {
            return copied(width);
        }
        long mask = signed ? -1 : 0xFFFF_FFFFL;
        return (page, at, count, target, _) -> {
            MemorySegment narrow = page.asSlice(at, (long) count * Integer.BYTES);
            MemorySegment wide = target.data();
            for (int i = 0; i < count; i++) {
                wide.setAtIndex(JAVA_LONG, i, narrow.getAtIndex(JAVA_INT_UNALIGNED, i) & mask);
            }
            return at + narrow.byteSize();
        };
    }

    static Plain asIntervals(Plain micros) {
        return (page, at, count, target, scratch) -> {
            Vector numbers = Vector.allocate(Layout.LONG, AxisSet.ROWS, count, scratch);
            long end = micros.decode(page, at, count, numbers, scratch);
            for (int i = 0; i < count; i++) {
                target.setInterval(i, 0, 0, numbers.getLong(i));
            }
            return end;
        };
    }

    static Plain each(int width, One one) {
        return (page, start, count, target, scratch) -> {
            long at = start;
            for (int i = 0; i < count; i++) {
                int length = width == VARIABLE ? page.get(JAVA_INT_UNALIGNED, at) : width;
                at += width == VARIABLE ? Integer.BYTES : 0;
                require(length >= 0 && length <= page.byteSize() - at, "a value runs past its page");
                one.decode(page, at, length, target, i, scratch);
                at += length;
            }
            return at;
        };
    }

    static long text(MemorySegment page, long start, int count, Vector target, Scratch unused) {
        long at = start;
        for (int i = 0; i < count; i++) {
            long length = Integer.toUnsignedLong(page.get(JAVA_INT_UNALIGNED, at));
            target.setText(i, page.address() + at + Integer.BYTES, length);
            at += Integer.BYTES + length;
        }
        require(at <= page.byteSize(), "a value runs past its page");
        return at;
    }

    /** Positions count bits. */
    static long booleans(MemorySegment page, long at, int count, Vector target, Scratch unused) {
        for (int i = 0; i < count; i++) {
            long bit = at + i;
            target.setBoolean(i, ((page.get(JAVA_BYTE, bit >>> 3) >> (bit & 7)) & 1) != 0);
        }
        return at + count;
    }
}

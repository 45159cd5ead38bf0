package dev.ravelsql.exec.function.text;

import dev.ravelsql.core.batch.Text;
import java.lang.foreign.MemorySegment;

/** Steps through UTF-8 bytes by address. Malformed bytes give odd characters, but never a step past the end. */
final class Utf8 {
    private Utf8() {}

    /** The address of the character after the one at {@code at}. */
    static long next(long at, long end) {
        long next = at + 1;
        while (next < end && isContinuation(next)) {
            next++;
        }
        return next;
    }

    /** The address of the character that ends at {@code at}. */
    static long previous(long start, long at) {
        long previous = at - 1;
        while (previous > start && isContinuation(previous)) {
            previous--;
        }
        return previous;
    }

    /** The address some characters on, or the end. */
    static long skip(long start, long end, long characters) {
        long at = start;
        for (long left = characters; left > 0 && at < end; left--) {
            at = next(at, end);
        }
        return at;
    }

    static long length(long start, long end) {
        long length = 0;
        for (long at = start; at < end; at = next(at, end)) {
            length++;
        }
        return length;
    }

    /** The character whose bytes run from {@code at} to {@code next}. */
    static int codePoint(long at, long next) {
        int first = Text.byteAt(at) & 0xFF;
        int codePoint = next - at == 1 ? first : first & (0x7F >> (int) (next - at));
        for (long rest = at + 1; rest < next; rest++) {
            codePoint = (codePoint << 6) | (Text.byteAt(rest) & 0x3F);
        }
        return codePoint;
    }

    static boolean equal(long left, long right, long size) {
        for (long offset = 0; offset < size; offset++) {
            if (Text.byteAt(left + offset) != Text.byteAt(right + offset)) {
                return false;
            }
        }
        return true;
    }

    /** The address at which some bytes first occur, or -1. */
    static long find(long start, long end, long wanted, long size) {
        for (long at = start; at + size <= end; at++) {
            if (equal(at, wanted, size)) {
                return at;
            }
        }
        return -1;
    }

    /** How often some bytes, at least one, occur without overlapping. */
    static long count(long start, long end, long wanted, long size) {
        long count = 0;
        for (long at = find(start, end, wanted, size); at >= 0; at = find(at + size, end, wanted, size)) {
            count++;
        }
        return count;
    }

    /** Copies bytes, and gives the address after the copy. */
    static long copy(long start, long end, long target) {
        MemorySegment.copy(Text.bytes(start, end - start), 0, Text.bytes(target, end - start), 0, end - start);
        return target + end - start;
    }

    private static boolean isContinuation(long at) {
        return (Text.byteAt(at) & 0xC0) == 0x80;
    }
}

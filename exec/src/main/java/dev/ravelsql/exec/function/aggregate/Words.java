package dev.ravelsql.exec.function.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongConsumer;

/** Finds the word at a given rank among signed words. */
public final class Words {
    private static final int DIGIT_BITS = 16;

    private Words() {}

    /** Goes through the same words each time that it is called. */
    @FunctionalInterface
    public interface Passes {
        void forEach(LongConsumer action);
    }

    static long count(MemorySegment words) {
        return words.byteSize() / Long.BYTES;
    }

    static long get(MemorySegment words, long index) {
        return words.getAtIndex(JAVA_LONG_UNALIGNED, index);
    }

    /** Rearranges the words so that none before the rank is greater and none after it less, and gives that word. */
    static long select(MemorySegment words, long rank) {
        long from = 0;
        long to = count(words);
        while (to - from > 1) {
            // A random pivot, so that no order of input is slow.
            long pivot = get(words, ThreadLocalRandom.current().nextLong(from, to));
            long less = moveBelow(words, from, to, pivot);
            if (rank < less) {
                to = less;
            } else if (less > from) {
                from = less;
            } else {
                // The pivot is the least that is left, so set aside all that equal it.
                from = pivot == Long.MAX_VALUE ? to : moveBelow(words, from, to, pivot + 1);
                if (rank < from) {
                    break;
                }
            }
        }
        return get(words, rank);
    }

    /** Moves the words under a bound to the front, with no branch to mispredict, and gives where they end. */
    private static long moveBelow(MemorySegment words, long from, long to, long bound) {
        long end = from;
        for (long index = from; index < to; index++) {
            long word = get(words, index);
            words.setAtIndex(JAVA_LONG_UNALIGNED, index, get(words, end));
            words.setAtIndex(JAVA_LONG_UNALIGNED, end, word);
            long gap = word - bound;
            end += (gap ^ ((word ^ bound) & (gap ^ word))) >>> 63;
        }
        return end;
    }

    static long least(MemorySegment words, long from) {
        long least = Long.MAX_VALUE;
        for (long index = from; index < count(words); index++) {
            least = Math.min(least, get(words, index));
        }
        return least;
    }

    /** As {@link #select(MemorySegment, long)} with no room for the words: each pass settles sixteen more bits. */
    public static long select(Passes words, long rank) {
        long found = 0;
        long left = rank;
        for (int settled = 0; settled < Long.SIZE; settled += DIGIT_BITS) {
            long[] counts = new long[1 << DIGIT_BITS];
            long prefix = found;
            int shift = Long.SIZE - settled - DIGIT_BITS;
            words.forEach(word -> {
                long digits = (word ^ Long.MIN_VALUE) >>> shift;
                if (digits >>> DIGIT_BITS == prefix) {
                    counts[(int) digits & (counts.length - 1)]++;
                }
            });
            int digit = 0;
            while (left >= counts[digit]) {
                left -= counts[digit++];
            }
            found = found << DIGIT_BITS | digit;
        }
        return found ^ Long.MIN_VALUE;
    }
}

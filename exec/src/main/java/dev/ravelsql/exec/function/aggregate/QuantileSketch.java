package dev.ravelsql.exec.function.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * An approximate quantile, from levels of samples in which a word of level h stands for 2^h values. A level that is
 * full is sorted, and every second word moves up. That shifts any rank by at most 2^h, and happens at most once for
 * each {@code WIDTH * 2^h} values, so each level that has ever filled adds at most 1 / WIDTH of the count to the error.
 *
 * <p>Level 0 grows as needed. Each higher one is a count, then room for {@code WIDTH} words.
 */
record QuantileSketch(Ranked ranked, double fraction) implements Accumulator, OrderStatistic {
    private static final int WIDTH = 2048;
    private static final long LEVEL_BYTES = (WIDTH + 1L) * Long.BYTES;
    private static final int TURNS = 1;
    private static final GrowingBytes LOWEST = new GrowingBytes(2);
    private static final GrowingBytes HIGHER = new GrowingBytes(2 + GrowingBytes.FIELDS);

    @Override
    public int fields() {
        return 2 + 2 * GrowingBytes.FIELDS;
    }

    @Override
    public boolean grows() {
        return true;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        Vector values = arguments.getFirst();
        if (!values.isNull(lane)) {
            for (long bits = times; bits != 0; bits &= bits - 1) {
                put(states, group, Long.numberOfTrailingZeros(bits), ranked.word(values, lane));
            }
            CountedState.addCount(states, group, times);
        }
    }

    private static void put(States states, int group, int level, long word) {
        while (level >= levels(states, group)) {
            Text.bytes(HIGHER.extend(states, group, LEVEL_BYTES), Long.BYTES).fill((byte) 0);
        }
        if (Words.count(words(states, group, level)) == WIDTH) {
            halve(states, group, level);
        }
        if (level == 0) {
            LOWEST.append(states, group, word);
        } else {
            MemorySegment slots = higher(states, group, level);
            long count = Words.get(slots, 0) + 1;
            slots.setAtIndex(JAVA_LONG_UNALIGNED, 0, count);
            slots.setAtIndex(JAVA_LONG_UNALIGNED, count, word);
        }
    }

    private static void halve(States states, int group, int level) {
        long[] sorted = words(states, group, level).toArray(JAVA_LONG_UNALIGNED);
        Arrays.sort(sorted);
        if (level == 0) {
            LOWEST.clear(states, group);
        } else {
            higher(states, group, level).setAtIndex(JAVA_LONG_UNALIGNED, 0, 0);
        }
        // Each level keeps the odd and the even words by turns, so that its errors mostly cancel.
        long turns = CountedState.getLong(states, TURNS, group) ^ (1L << level);
        CountedState.setLong(states, TURNS, group, turns);
        for (int index = (int) ((turns >>> level) & 1); index < WIDTH; index += 2) {
            put(states, group, level + 1, sorted[index]);
        }
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        for (int level = 0; level < levels(from, fromGroup); level++) {
            MemorySegment words = words(from, fromGroup, level);
            for (long index = 0; index < Words.count(words); index++) {
                put(into, intoGroup, level, Words.get(words, index));
            }
        }
        CountedState.addCount(into, intoGroup, CountedState.count(from, fromGroup));
    }

    @Override
    public void finish(States states, int group, Vector result, int lane) {
        long count = CountedState.count(states, group);
        if (count == 0) {
            result.setNull(lane);
            return;
        }
        long rank = Ranked.discreteRank(count, fraction);
        ranked.write(
                levels(states, group) == 1
                        ? Words.select(LOWEST.bytes(states, group), rank)
                        : search(states, group, rank),
                result,
                lane);
    }

    @Override
    public long word(Vector values, int lane) {
        return ranked.word(values, lane);
    }

    @Override
    public void finish(long count, LongUnaryOperator wordAt, Vector result, int lane) {
        ranked.write(wordAt.applyAsLong(Ranked.discreteRank(count, fraction)), result, lane);
    }

    /** The least word that more than {@code rank} values do not exceed, by bisection. */
    private static long search(States states, int group, long rank) {
        long low = Long.MIN_VALUE;
        long high = Long.MAX_VALUE;
        while (low < high) {
            long middle = low + ((high - low) >>> 1);
            long atMost = 0;
            for (int level = 0; level < levels(states, group); level++) {
                MemorySegment words = words(states, group, level);
                for (long index = 0; index < Words.count(words); index++) {
                    atMost += Words.get(words, index) <= middle ? 1L << level : 0;
                }
            }
            if (atMost > rank) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private static long levels(States states, int group) {
        return 1 + HIGHER.size(states, group) / LEVEL_BYTES;
    }

    private static MemorySegment higher(States states, int group, int level) {
        return HIGHER.bytes(states, group).asSlice((level - 1) * LEVEL_BYTES, LEVEL_BYTES);
    }

    private static MemorySegment words(States states, int group, int level) {
        if (level == 0) {
            return LOWEST.bytes(states, group);
        }
        MemorySegment slots = higher(states, group, level);
        return slots.asSlice(Long.BYTES, Words.get(slots, 0) * Long.BYTES);
    }
}

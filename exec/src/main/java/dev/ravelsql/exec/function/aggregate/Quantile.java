package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Primitive;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjIntConsumer;

/** An exact quantile: it keeps every value, and selects among them at the end. */
public final class Quantile implements Accumulator, OrderStatistic {
    private static final GrowingBytes WORDS = new GrowingBytes(0);

    /** The intervals themselves, as a month and 30 days have one word. */
    private static final GrowingBytes SPELLINGS = new GrowingBytes(GrowingBytes.FIELDS);

    private final Ranked ranked;
    private final double fraction;
    private final boolean continuous;
    private final boolean spelled;

    /** Values that lie on disk. It gives the same flat vectors and their lengths each time that it is called. */
    @FunctionalInterface
    public interface Pages {
        void forEach(ObjIntConsumer<Vector> action);
    }

    Quantile(Ranked ranked, double fraction, boolean continuous) {
        this.ranked = ranked;
        this.fraction = fraction;
        this.continuous = continuous;
        this.spelled = ranked.type() == Primitive.INTERVAL;
    }

    @Override
    public int fields() {
        return (spelled ? 2 : 1) * GrowingBytes.FIELDS;
    }

    @Override
    public boolean grows() {
        return true;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        Vector values = arguments.getFirst();
        for (long done = 0; done < times && !values.isNull(lane); done++) {
            WORDS.append(states, group, ranked.word(values, lane));
            if (spelled) {
                SPELLINGS.append(states, group, values.slice(lane, 1).data().asSlice(0, Layout.INTERVAL.width()));
            }
        }
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        WORDS.append(into, intoGroup, WORDS.bytes(from, fromGroup));
        if (spelled) {
            SPELLINGS.append(into, intoGroup, SPELLINGS.bytes(from, fromGroup));
        }
    }

    @Override
    public void finish(States states, int group, Vector result, int lane) {
        MemorySegment words = WORDS.bytes(states, group);
        long count = Words.count(words);
        if (count == 0) {
            result.setNull(lane);
            return;
        }
        long low = Words.select(words, rank(count));
        long high = part(count) == 0 ? low : Words.least(words, rank(count) + 1);
        ranked.interpolate(low, high, part(count), result, lane);
        if (spelled && part(count) == 0) {
            respell(low, spellings(states, group), (int) count, result, lane);
        }
    }

    /** As {@link #finish}, for a group with {@code moreCount} more values, none NULL, than memory holds. */
    public void finish(States states, int group, Pages more, long moreCount, Vector result, int lane) {
        MemorySegment held = WORDS.bytes(states, group);
        Words.Passes words = action -> {
            for (long index = 0; index < Words.count(held); index++) {
                action.accept(Words.get(held, index));
            }
            more.forEach((values, lanes) -> {
                for (int index = 0; index < lanes; index++) {
                    action.accept(ranked.word(values, index));
                }
            });
        };
        long count = Words.count(held) + moreCount;
        finish(count, rank -> Words.select(words, rank), result, lane);
        if (spelled && part(count) == 0) {
            long low = ranked.word(result, lane);
            respell(low, spellings(states, group), (int) Words.count(held), result, lane);
            more.forEach((values, lanes) -> respell(low, values, lanes, result, lane));
        }
    }

    @Override
    public long word(Vector values, int lane) {
        return ranked.word(values, lane);
    }

    @Override
    public void finish(long count, LongUnaryOperator wordAt, Vector result, int lane) {
        long low = wordAt.applyAsLong(rank(count));
        ranked.interpolate(
                low, part(count) == 0 ? low : wordAt.applyAsLong(rank(count) + 1), part(count), result, lane);
    }

    private long rank(long count) {
        return continuous ? (long) ((double) (count - 1) * fraction) : Ranked.discreteRank(count, fraction);
    }

    /** How far the quantile lies past its rank. */
    private double part(long count) {
        return continuous ? (double) (count - 1) * fraction - (double) rank(count) : 0;
    }

    private static Vector spellings(States states, int group) {
        return new Vector(Layout.INTERVAL, SPELLINGS.bytes(states, group), null, AxisSet.ROWS);
    }

    private void respell(long word, Vector intervals, int count, Vector result, int lane) {
        for (int index = 0; index < count; index++) {
            if (ranked.word(intervals, index) == word) {
                result.setInterval(
                        lane,
                        intervals.intervalMonths(index),
                        intervals.intervalDays(index),
                        intervals.intervalMicros(index));
                return;
            }
        }
    }
}

package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.function.aggregate.OrderStatistic;
import dev.ravelsql.exec.vector.Masks;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A median or another quantile of a moving frame, whose values it keeps sorted in memory. */
final class MovingQuantile extends EditedAggregate {
    private final OrderStatistic statistic;
    private final SortedWords words;
    private final LongUnaryOperator wordAt;

    MovingQuantile(OrderStatistic statistic, Supplier<Steps> steps, MemoryAccount memory) {
        super(steps);
        this.statistic = statistic;
        this.words = new SortedWords(memory);
        this.wordAt = words::at;
    }

    @Override
    void edit(List<Vector> arguments, @Nullable MemorySegment mask, int from, int count, int change) {
        Vector values = arguments.getFirst();
        for (int lane = from; lane < from + count; lane++) {
            if (Masks.isSet(mask, lane) && !values.isNull(lane)) {
                if (change > 0) {
                    words.add(statistic.word(values, lane));
                } else {
                    words.remove(statistic.word(values, lane));
                }
            }
        }
    }

    @Override
    void clear() {
        words.clear();
    }

    @Override
    void finish(Vector result, int lane) {
        if (words.size() == 0) {
            result.setNull(lane);
        } else {
            statistic.finish(words.size(), wordAt, result, lane);
        }
    }

    @Override
    void release() {
        words.close();
    }
}

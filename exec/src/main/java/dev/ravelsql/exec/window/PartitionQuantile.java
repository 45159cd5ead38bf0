package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.exec.function.aggregate.OrderStatistic;
import dev.ravelsql.exec.function.aggregate.Words;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.vector.Masks;
import java.util.concurrent.atomic.LongAdder;

/** A quantile of whole partitions. One that is too long for memory is read a few times over instead of being held. */
final class PartitionQuantile implements FrameAggregate {
    private final OrderStatistic statistic;
    private final FrameAggregate inMemory;
    private final Steps steps;
    private final long mostRows;

    PartitionQuantile(OrderStatistic statistic, FrameAggregate inMemory, Steps steps, QueryContext context) {
        this.statistic = statistic;
        this.inMemory = inMemory;
        this.steps = steps;
        this.mostRows = context.operatorBudget() / context.threads() / (16 * Long.BYTES);
    }

    @Override
    public void answer(long start, long end, Vector result, int lane) {
        if (end - start <= mostRows) {
            inMemory.answer(start, end, result, lane);
            return;
        }
        Words.Passes words = action -> steps.read(start, end, (arguments, mask, from, lanes) -> {
            Vector values = arguments.getFirst();
            for (int row = from; row < from + lanes; row++) {
                if (Masks.isSet(mask, row) && !values.isNull(row)) {
                    action.accept(statistic.word(values, row));
                }
            }
        });
        LongAdder count = new LongAdder();
        words.forEach(_ -> count.increment());
        if (count.sum() == 0) {
            result.setNull(lane);
        } else {
            statistic.finish(count.sum(), rank -> Words.select(words, rank), result, lane);
        }
    }

    @Override
    public void close() {
        inMemory.close();
        steps.close();
    }
}

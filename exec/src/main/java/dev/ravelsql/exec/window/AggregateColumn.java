package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.function.aggregate.OrderStatistic;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.vector.ColumnBuffer;
import dev.ravelsql.exec.vector.Lanes;
import java.util.function.Supplier;

/** An aggregate of each row's frame. */
final class AggregateColumn implements WindowColumn {
    private final Layout layout;
    private final Frames frames;
    private final FrameAggregate aggregate;
    /** The last batch's last answer, which holds for as long as the frame stays. */
    private final ColumnBuffer carried;

    private long start = -1;
    private long end = -1;

    AggregateColumn(AggregateFunction function, CallInput input, Frames frames, QueryContext context) {
        this.layout = input.call().type().layout();
        this.frames = frames;
        this.aggregate = choose(function, input, frames, context);
        this.carried = new ColumnBuffer(layout, context.memory());
    }

    private static FrameAggregate choose(
            AggregateFunction function, CallInput input, Frames frames, QueryContext context) {
        Supplier<Steps> steps = () -> new TapeSteps(input, context);
        if (input.call().distinct()) {
            return new DistinctAggregate(function, steps, context.memory());
        }
        Supplier<FrameAggregate> sliding =
                () -> new SlidingAggregate(function.accumulator(), 1, steps, context.memory());
        if (!(function.accumulator() instanceof OrderStatistic statistic)) {
            return sliding.get();
        }
        return frames.areWholePartitions()
                ? new PartitionQuantile(statistic, sliding.get(), steps.get(), context)
                : new MovingQuantile(statistic, steps, context.memory());
    }

    @Override
    public Vector compute(Places places, BatchEvaluator evaluator) {
        frames.compute(places, evaluator);
        Vector result = Vector.allocate(layout, AxisSet.ROWS, places.count(), evaluator.scratch());
        for (int lane = 0; lane < places.count(); lane++) {
            if (frames.start(lane) != start || frames.end(lane) != end) {
                start = frames.start(lane);
                end = frames.end(lane);
                aggregate.answer(start, end, result, lane);
                Lanes.ownStrings(result, lane, 1, evaluator.scratch());
            } else if (lane > 0) {
                Lanes.copy(result, lane - 1, result, lane);
            } else {
                Lanes.copy(carried.view(), 0, result, 0);
                Lanes.ownStrings(result, 0, 1, evaluator.scratch());
            }
        }
        carried.close();
        carried.append(result.slice(places.count() - 1, 1), 1);
        return result;
    }

    @Override
    public void close() {
        frames.close();
        aggregate.close();
        carried.close();
    }
}

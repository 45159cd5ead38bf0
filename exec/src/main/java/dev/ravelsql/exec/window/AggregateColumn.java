package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.vector.Lanes;
import java.util.function.Supplier;

/** An aggregate of each row's frame. */
final class AggregateColumn implements WindowColumn {
    private final Layout layout;
    private final Frames frames;
    private final FrameAggregate aggregate;

    AggregateColumn(AggregateFunction function, CallInput input, Frames frames, QueryContext context) {
        Supplier<Steps> steps = () -> new TapeSteps(input, context);
        this.layout = input.call().type().layout();
        this.frames = frames;
        this.aggregate = input.call().distinct()
                ? new DistinctAggregate(function, steps, context.memory())
                : new SlidingAggregate(function.accumulator(), 1, steps, context.memory());
    }

    @Override
    public Vector compute(Places places, BatchEvaluator evaluator) {
        frames.compute(places, evaluator);
        Vector result = Vector.allocate(layout, AxisSet.ROWS, places.count(), evaluator.scratch());
        for (int lane = 0; lane < places.count(); lane++) {
            if (lane > 0 && frames.start(lane) == frames.start(lane - 1) && frames.end(lane) == frames.end(lane - 1)) {
                Lanes.copy(result, lane - 1, result, lane);
            } else {
                aggregate.answer(frames.start(lane), frames.end(lane), result, lane);
                Lanes.ownStrings(result, lane, 1, evaluator.scratch());
            }
        }
        return result;
    }

    @Override
    public void close() {
        frames.close();
        aggregate.close();
    }
}

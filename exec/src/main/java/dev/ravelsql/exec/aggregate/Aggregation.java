package dev.ravelsql.exec.aggregate;

import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.pipeline.RangePipeline;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs an {@link Aggregate}: each thread aggregates its own morsels, and their states are then merged. */
public final class Aggregation {
    private final Aggregate plan;
    private final QueryContext context;

    public Aggregation(Aggregate plan, QueryContext context) {
        this.plan = plan;
        this.context = context;
    }

    /** What it does with its input: the keys meet each call's arguments. */
    public Demand inputDemand() {
        List<List<Expr>> together = new ArrayList<>(List.of(plan.keys()));
        for (Aggregate.Call call : plan.calls()) {
            together.add(Stream.of(plan.keys().stream(), call.arguments().stream(), call.filter().stream())
                    .flatMap(s -> s)
                    .toList());
        }
        return Demand.of(together);
    }

    /** Groups any input. */
    public Pipeline hashed(Pipeline input, Demand demand) {
        if (plan.keys().isEmpty()) {
            return dense(input, DenseKeys.none(), false, demand);
        }
        PartialAggregate total =
                run(input, evaluator -> new HashGrouper(plan.keys(), evaluator, context.memory()), context);
        return new RangePipeline(total.seal(), demand, total::read, total::close, context);
    }

    /**
     * Groups a grid by the keys that were worked out for it, and closes them when done.
     *
     * @param filtered whether some of the selected cells may not be rows
     */
    public Pipeline dense(Pipeline input, DenseKeys keys, boolean filtered, Demand demand) {
        long fields = plan.calls().stream()
                .mapToLong(call -> call.function().accumulator().fields())
                .sum();
        long copiesThatFit = context.memory().limit() / 2 / (keys.groupCount() * (fields * Long.BYTES + 5));
        if (copiesThatFit == 0 && filtered && keys.hasKeys()) {
            // The filter may leave few enough groups for a hash table.
            keys.close();
            return hashed(input, demand);
        }
        QueryContext fitting = context.withAtMostThreads(copiesThatFit);
        PartialAggregate total = run(input, _ -> new DenseGrouper(keys, filtered, context.memory()), fitting);
        int groups = total.seal();
        if (!keys.hasKeys()) {
            return new RangePipeline(groups, demand, total::read, total::close, context);
        }
        return GroupGrid.read(plan, keys, total.answers(), total.present(), demand, context)
                .andThenClose(total::close)
                .andThenClose(keys::close);
    }

    private PartialAggregate run(Pipeline input, Function<BatchEvaluator, Grouper> newGrouper, QueryContext threads) {
        List<PartialAggregate> partials =
                threads.drain(input, () -> new PartialAggregate(plan.calls(), newGrouper, context.memory()));
        PartialAggregate total = partials.getFirst();
        for (PartialAggregate other : partials.subList(1, partials.size())) {
            context.checkCancelled();
            total.absorb(other);
        }
        return total;
    }
}

package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.pipeline.Sink;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.planner.plan.Aggregate;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One thread's groups, and the state of each call for them. */
final class PartialAggregate<G extends Grouper> implements Sink, AutoCloseable {
    private final MemoryAccount memory;
    private final BatchEvaluator evaluator;
    private final G grouper;
    private final List<Call> calls;

    private record Call(List<BatchEvaluator.Term> arguments, Optional<BatchEvaluator.Term> filter, CallState state) {}

    /** @param budget for each call that {@linkplain CallState#collects collects} */
    PartialAggregate(
            List<Aggregate.Call> plannedCalls,
            Function<BatchEvaluator, G> newGrouper,
            long budget,
            QueryContext context) {
        this.memory = context.memory();
        this.evaluator = new BatchEvaluator(memory);
        this.grouper = newGrouper.apply(evaluator);
        this.calls = plannedCalls.stream()
                .map(call -> new Call(
                        evaluator.prepare(call.arguments()),
                        call.filter().map(evaluator::prepare),
                        CallState.of(call.function(), call.distinct(), budget, context)))
                .toList();
    }

    /** Merges in pairs, round by round, into the first, and closes the others. */
    static <G extends Grouper> PartialAggregate<G> merge(List<PartialAggregate<G>> partials, QueryContext context) {
        for (int left = partials.size(); left > 1; left = Math.ceilDiv(left, 2)) {
            int half = Math.ceilDiv(left, 2);
            context.inParallel(left - half, pair -> partials.get(pair).absorb(partials.get(half + pair)));
        }
        return partials.getFirst();
    }

    G grouper() {
        return grouper;
    }

    @Override
    public void accept(Batch batch, long morsel) {
        evaluator.begin(batch);
        Scratch scratch = evaluator.scratch();
        long stateBytes = 0;
        for (Call call : calls) {
            stateBytes += call.state().bytes();
        }
        GroupNumbers groups = grouper.number(batch, evaluator, stateBytes);
        for (Call call : calls) {
            Vector mask = groups.mask();
            if (call.filter().isPresent()) {
                mask = Masks.and(mask, evaluator.evaluate(call.filter().get(), mask), batch.box(), scratch);
            }
            call.state().reserve(grouper.size());
            call.state().add(batch.box(), groups, evaluator.evaluate(call.arguments(), mask), mask, scratch);
        }
    }

    private void absorb(PartialAggregate<G> other) {
        int count = other.grouper.size();
        try (other;
                Scratch scratch = new Scratch(memory)) {
            other.evaluator.close();
            MemorySegment numbers = grouper.absorb(other.grouper, scratch);
            other.grouper.close();
            for (int i = 0; i < calls.size(); i++) {
                try (CallState theirs = other.calls.get(i).state()) {
                    theirs.reserve(count);
                    calls.get(i).state().reserve(grouper.size());
                    calls.get(i).state().absorb(theirs, numbers, count);
                }
            }
        }
    }

    /** Ends the input, and gives each call's answers. */
    List<GroupGrid.Values> seal() {
        evaluator.close();
        for (Call call : calls) {
            call.state().reserve(grouper.size());
            call.state().seal(grouper.size());
        }
        return calls.stream()
                .<GroupGrid.Values>map(call -> call.state()::finish)
                .toList();
    }

    @Override
    public void close() {
        evaluator.close();
        grouper.close();
        calls.forEach(call -> call.state().close());
    }
}

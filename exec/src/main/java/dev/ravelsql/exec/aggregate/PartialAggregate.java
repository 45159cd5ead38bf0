package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.pipeline.Sink;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.planner.plan.Aggregate;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One thread's groups, and the state of each call for them. */
final class PartialAggregate implements Sink, AutoCloseable {
    private final MemoryAccount memory;
    private final BatchEvaluator evaluator;
    private final Grouper grouper;
    private final List<Call> calls;

    private record Call(List<BatchEvaluator.Term> arguments, Optional<BatchEvaluator.Term> filter, CallState state) {}

    PartialAggregate(
            List<Aggregate.Call> plannedCalls, Function<BatchEvaluator, Grouper> newGrouper, MemoryAccount memory) {
        this.memory = memory;
        this.evaluator = new BatchEvaluator(memory);
        this.grouper = newGrouper.apply(evaluator);
        this.calls = plannedCalls.stream()
                .map(call -> new Call(
                        evaluator.prepare(call.arguments()),
                        call.filter().map(evaluator::prepare),
                        call.distinct()
                                ? new DistinctState(call.function(), memory)
                                : new PlainState(call.function(), memory)))
                .toList();
    }

    @Override
    public void accept(Batch batch, long morsel) {
        evaluator.begin(batch);
        Scratch scratch = evaluator.scratch();
        GroupNumbers groups = grouper.number(batch, evaluator);
        for (Call call : calls) {
            Vector mask = batch.mask();
            if (call.filter().isPresent()) {
                mask = Masks.and(mask, evaluator.evaluate(call.filter().get(), mask), batch.box(), scratch);
            }
            call.state().reserve(grouper.size());
            call.state().add(batch.box(), groups, evaluator.evaluate(call.arguments(), mask), mask, scratch);
        }
    }

    /** Takes in another thread's groups, and closes it. */
    void absorb(PartialAggregate other) {
        int count = other.grouper.size();
        try (other;
                Scratch scratch = new Scratch(memory);
                Buffer numbers = memory.allocate((long) count * Integer.BYTES)) {
            for (long from = 0; from < count; from += Batch.MAX_LANES) {
                scratch.reset();
                long lanes = Math.min(Batch.MAX_LANES, count - from);
                MemorySegment ours = grouper.absorb(other.grouper, (int) from, (int) lanes, scratch);
                MemorySegment.copy(ours, 0, numbers.segment(), from * Integer.BYTES, lanes * Integer.BYTES);
            }
            for (int i = 0; i < calls.size(); i++) {
                CallState theirs = other.calls.get(i).state();
                theirs.reserve(count);
                calls.get(i).state().reserve(grouper.size());
                calls.get(i).state().absorb(theirs, numbers.segment(), count, scratch);
            }
        }
    }

    /** Ends the input, and gives the number of groups. */
    int seal() {
        for (Call call : calls) {
            call.state().reserve(grouper.size());
            call.state().seal(evaluator.scratch());
        }
        return grouper.size();
    }

    /** Each call's answers, once sealed. */
    List<GroupGrid.Values> answers() {
        return calls.stream()
                .<GroupGrid.Values>map(call -> call.state()::finish)
                .toList();
    }

    /** Which groups have a row, unless all do. */
    Optional<GroupGrid.Values> present() {
        return grouper instanceof DenseGrouper dense ? dense.present() : Optional.empty();
    }

    Batch read(long from, int count, Scratch scratch) {
        Batch keys = grouper.keys((int) from, count, scratch);
        List<Vector> columns = new ArrayList<>(keys.columns());
        calls.forEach(call -> columns.add(call.state().finish((int) from, count, scratch)));
        return new Batch(keys.box(), columns, keys.mask());
    }

    @Override
    public void close() {
        evaluator.close();
        grouper.close();
        calls.forEach(call -> call.state().close());
    }
}

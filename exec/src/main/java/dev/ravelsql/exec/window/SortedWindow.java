package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.pipeline.Cursor;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.OrderedRows;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.sort.Sorting;
import dev.ravelsql.exec.spill.Tape;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.Window;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs any {@link Window} over sorted rows. A morsel is one or more whole partitions. */
public final class SortedWindow implements Pipeline {
    /** About what a thread holds for each call: pages under its heads, and states. */
    private static final long BYTES_PER_CALL = 1 << 20;

    private final Window plan;
    private final int batchRows;
    private final QueryContext context;
    private final long budget;
    private final Tape rows;
    private final Boundaries boundaries;
    private final List<CallInput> inputs;
    private final AtomicInteger nextMorsel = new AtomicInteger();

    private SortedWindow(Window plan, Demand demand, QueryContext context) {
        this.plan = plan;
        this.batchRows = Math.min(demand.lanes(), Places.MOST_ROWS);
        this.context = context;
        this.budget = context.operatorBudget();
        long share = budget / 2 / (plan.calls().size() + 1);
        this.rows = context.newTape(QueryContext.layouts(plan.input().fields()), budget / 2);
        this.boundaries = new Boundaries(plan, share, context);
        this.inputs = plan.calls().stream()
                .map(call -> new CallInput(call, share, context))
                .toList();
    }

    public static Pipeline start(Window plan, Pipeline input, Demand demand, QueryContext context) {
        List<Field> fields = plan.input().fields();
        List<SortKey> keys = Boundaries.sortKeys(plan);
        Pipeline sorted =
                keys.isEmpty() ? input : Sorting.sort(input, fields, keys, Long.MAX_VALUE, Demand.ROWS, context);
        SortedWindow window = new SortedWindow(plan, demand, context);
        try (OrderedRows ordered = new OrderedRows(sorted, fields, Long.MAX_VALUE, context)) {
            window.load(ordered);
        }
        return window;
    }

    /** What any window asks of its input. A hint may drop whole partitions, as that changes no other row's answer. */
    public static Demand inputDemand(Window plan, Demand demand) {
        return Demand.ROWS.withHints(demand.hints().stream()
                .filter(hint -> hint.columns().allMatch(plan.partition()::contains))
                .toList());
    }

    private void load(OrderedRows input) {
        try (BatchEvaluator evaluator = new BatchEvaluator(context.memory())) {
            for (Batch batch = input.next(); batch != null; batch = input.next()) {
                rows.append(batch);
                evaluator.begin(batch);
                boundaries.append(batch, evaluator.scratch());
                for (CallInput each : inputs) {
                    each.append(batch.box(), evaluator);
                }
            }
            rows.seal();
            boundaries.seal(evaluator.scratch());
            inputs.forEach(each -> each.seal(evaluator.scratch()));
        }
    }

    @Override
    public int parallelism() {
        long fitting = budget / BYTES_PER_CALL / (inputs.size() + 1);
        return Math.clamp(fitting, 1, Math.max(1, boundaries.morsels().size()));
    }

    @Override
    public Cursor open() {
        return new WindowCursor();
    }

    @Override
    public void close() {
        rows.close();
        boundaries.close();
        inputs.forEach(CallInput::close);
    }

    private final class WindowCursor implements Cursor {
        private final Tape.Head head = rows.head();
        private final Places places = new Places(boundaries, batchRows);
        private final BatchEvaluator evaluator = new BatchEvaluator(context.memory());
        private final List<WindowColumn> columns =
                inputs.stream().map(this::columnOf).toList();
        private long position;
        private long end;

        private WindowColumn columnOf(CallInput input) {
            Frames frames = new Frames(input.call().frame(), plan, boundaries, batchRows);
            return switch (input.call().function()) {
                case WindowFunction.OfFrame(AggregateFunction function) ->
                    new AggregateColumn(function, input, frames, context);
                case WindowFunction.OfPlace place ->
                    switch (place.kind()) {
                        case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE ->
                            new RankColumn(place.kind(), input.call());
                        case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                            new ValueColumn(place.kind(), input, frames);
                    };
            };
        }

        @Override
        public long nextMorsel() {
            List<Boundaries.Morsel> morsels = boundaries.morsels();
            int number = nextMorsel.getAndUpdate(next -> Math.min(next + 1, morsels.size()));
            if (number == morsels.size()) {
                return NO_MORSEL;
            }
            places.begin(morsels.get(number));
            position = morsels.get(number).row();
            end = number + 1 < morsels.size() ? morsels.get(number + 1).row() : rows.size();
            return number;
        }

        @Override
        public @Nullable Batch next() {
            if (position == end) {
                return null;
            }
            context.checkCancelled();
            int lane = head.seek(position);
            int count = (int) Math.min(batchRows, Math.min(end, head.pageEnd()) - position);
            Batch batch = Rows.slice(Batch.ofRows(count, head.columns()), lane, count);
            position += count;
            places.advance(count);
            evaluator.begin(batch);
            return batch.with(columns.stream()
                    .map(column -> column.compute(places, evaluator))
                    .toList());
        }

        @Override
        public void close() {
            columns.forEach(WindowColumn::close);
            evaluator.close();
            places.close();
            head.close();
        }
    }
}

package dev.ravelsql.exec.join;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.FlattenOperator;
import dev.ravelsql.exec.pipeline.PartsPipeline;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.pipeline.RangePipeline;
import dev.ravelsql.exec.pipeline.Sink;
import dev.ravelsql.exec.pipeline.UnionPipeline;
import dev.ravelsql.exec.spill.Partitions;
import dev.ravelsql.exec.spill.RowStore;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A join through a {@link JoinTable}. If the build side does not fit in memory, both sides are split by key on disk and
 * joined part by part; a part that no splitting can shrink is joined a block at a time.
 */
final class HashJoin {
    private static final int MOST_LEVELS = 5;

    private final Demand demand;
    private final QueryContext context;

    private HashJoin(Demand demand, QueryContext context) {
        this.demand = demand.ofEveryCell();
        this.context = context;
    }

    /** {@code probe} starts the other side, given hints. */
    static Pipeline start(
            JoinSpec spec, Pipeline build, Function<List<Expr>, Pipeline> probe, Demand demand, QueryContext context) {
        HashJoin joiner = new HashJoin(demand, context);
        return joiner.join(spec, joiner.collect(build, spec.build()), probe, 0);
    }

    /** Takes over the build rows. */
    private Pipeline join(JoinSpec spec, RowStore build, Function<List<Expr>, Pipeline> probe, int level) {
        if (build.rows() == 0 && spec.dropsUnmatchedProbeRows()) {
            build.close();
            return RangePipeline.empty(context);
        }
        if (build.isInMemory() && build.rows() * JoinTable.INDEX_BYTES_PER_ROW <= context.operatorBudget()) {
            JoinTable table = new JoinTable(build.takeRows(), spec, context.memory());
            return new TableJoinPipeline(
                    table,
                    probe.apply(level == 0 ? JoinHints.fromTable(table, spec) : List.of()),
                    spec,
                    demand,
                    context);
        }
        if (spec.join().keys().isEmpty() || level >= MOST_LEVELS) {
            return inBlocks(spec, build, collect(probe.apply(List.of()), spec.probe()));
        }
        long rows = build.rows();
        Partitions builds;
        try (build) {
            builds = split(read(build), spec.build(), spec.buildKeys(), level);
        }
        Partitions probes = split(probe.apply(List.of()), spec.probe(), spec.probeKeys(), level);
        return new UnionPipeline(IntStream.range(0, Partitions.COUNT)
                .<Supplier<Pipeline>>mapToObj(part -> () -> {
                    RowStore probeRows = probes.partition(part);
                    try (RowStore buildRows = builds.partition(part)) {
                        // A part that kept most rows has few keys, so another split would not help.
                        int next = buildRows.rows() > rows / 2 ? MOST_LEVELS : level + 1;
                        return join(spec, collect(read(buildRows), spec.build()), _ -> read(probeRows), next)
                                .andThenClose(probeRows::close);
                    }
                })
                .toList());
    }

    private Pipeline inBlocks(JoinSpec spec, RowStore build, RowStore probe) {
        List<Supplier<Pipeline>> passes = new ArrayList<>();
        if (spec.pairs() || spec.buildKeep() != JoinSpec.Keep.NONE) {
            passes.add(() -> blockByBlock(spec.withoutProbeRows(), build, probe));
        }
        if (spec.probeKeep() != JoinSpec.Keep.NONE) {
            passes.add(() -> blockByBlock(spec.onlyProbeRows(), probe, build));
        }
        return new UnionPipeline(passes).andThenClose(build::close).andThenClose(probe::close);
    }

    private Pipeline blockByBlock(JoinSpec spec, RowStore build, RowStore probe) {
        Iterator<Supplier<Pipeline>> blocks = new Iterator<>() {
            private int page;

            @Override
            public boolean hasNext() {
                return page < build.pages();
            }

            @Override
            public Supplier<Pipeline> next() {
                long budget = context.operatorBudget();
                RowBuffer block =
                        new RowBuffer(QueryContext.layouts(spec.build().fields()), context.memory());
                try (Scratch scratch = new Scratch(context.memory())) {
                    do {
                        scratch.reset();
                        Batch rows = build.read(page++, scratch);
                        block.append(rows.columns(), Rows.count(rows));
                    } while (hasNext()
                            && 3 * block.bytes() + block.size() * JoinTable.INDEX_BYTES_PER_ROW < budget / 2);
                }
                return () -> new TableJoinPipeline(
                        new JoinTable(block, spec, context.memory()), read(probe), spec, demand, context);
            }
        };
        return new UnionPipeline(() -> blocks);
    }

    private Pipeline read(RowStore rows) {
        return PartsPipeline.of(rows, demand, context);
    }

    private RowStore collect(Pipeline input, PlanNode side) {
        RowStore store = new RowStore(
                QueryContext.layouts(side.fields()), context.operatorBudget(), context.memory(), context.spill());
        context.drain(flat(input), () -> (Sink) (batch, _) -> store.append(batch.columns(), Rows.count(batch)));
        return store;
    }

    private Partitions split(Pipeline input, PlanNode side, List<Expr> keys, int level) {
        List<Field> fields = side.fields();
        Partitions partitions = new Partitions(QueryContext.layouts(fields), level, context.memory(), context.spill());
        List<BatchEvaluator> evaluators = new ArrayList<>();
        context.drain(flat(input), () -> {
            BatchEvaluator evaluator = new BatchEvaluator(context.memory());
            evaluators.add(evaluator);
            List<BatchEvaluator.Term> terms = evaluator.prepare(keys);
            return (Sink) (batch, _) -> {
                evaluator.begin(batch);
                partitions.add(batch, evaluator.evaluate(terms, null), evaluator.scratch());
            };
        });
        evaluators.forEach(BatchEvaluator::close);
        partitions.seal();
        return partitions;
    }

    private Pipeline flat(Pipeline input) {
        return input.through(cursor -> new FlattenOperator(cursor, context.memory()));
    }
}

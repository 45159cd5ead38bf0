package dev.ravelsql.exec;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.exec.aggregate.Aggregation;
import dev.ravelsql.exec.aggregate.DenseKeys;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.FilterOperator;
import dev.ravelsql.exec.pipeline.LimitPipeline;
import dev.ravelsql.exec.pipeline.OrderedRows;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.ProjectOperator;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.pipeline.RangePipeline;
import dev.ravelsql.exec.scan.SelectedGrid;
import dev.ravelsql.exec.sort.Sorting;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Scan;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.TopN;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Turns plan nodes into pipelines. A node that needs all its input, such as a sort, runs that input right here. */
final class PlanCompiler implements AutoCloseable {
    private final QueryContext context;
    private final IdentityHashMap<Scan, SelectedGrid> grids = new IdentityHashMap<>();
    private final IdentityHashMap<PlanNode, List<String>> notes = new IdentityHashMap<>();

    PlanCompiler(QueryContext context) {
        this.context = context;
    }

    Pipeline compile(PlanNode node, Demand demand) {
        return switch (node) {
            case Scan scan -> grid(scan).read(List.of(), demand);
            // Together, so that an axis predicate that can fail is tried on just the rows that the filter keeps.
            case Filter(Scan scan, List<Expr> conditions) -> grid(scan).read(conditions, demand);
            case Filter(PlanNode input, List<Expr> conditions) -> {
                int width = input.fields().size();
                yield compile(input, demand.belowFilter(conditions))
                        .through(cursor -> new FilterOperator(cursor, conditions, width, context.memory()));
            }
            case Project(PlanNode input, List<Expr> expressions, var _) ->
                compile(input, demand.belowProject(expressions))
                        .through(cursor -> new ProjectOperator(cursor, expressions, context.memory()));
            case Aggregate aggregate -> aggregate(aggregate, demand);
            case Sort(PlanNode input, List<SortKey> keys) -> sort(input, keys, Long.MAX_VALUE, demand);
            case TopN(PlanNode input, List<SortKey> keys, long count) -> sort(input, keys, count, demand);
            case Limit(PlanNode input, long offset, long count) -> {
                long needed = count > Long.MAX_VALUE - offset ? Long.MAX_VALUE : offset + count;
                Pipeline rows = count == 0 ? nothing(demand) : compile(input, Demand.ROWS.limitedTo(needed));
                yield new LimitPipeline(new OrderedRows(rows, input.fields(), needed, context), offset, count, demand);
            }
        };
    }

    private Pipeline nothing(Demand demand) {
        return new RangePipeline(0, demand, (_, count, _) -> Batch.ofRows(count, List.of()), () -> {}, context);
    }

    private Pipeline sort(PlanNode input, List<SortKey> keys, long wanted, Demand demand) {
        return Sorting.sort(compile(input, Demand.ROWS), input.fields(), keys, wanted, demand, context);
    }

    private Pipeline aggregate(Aggregate node, Demand demand) {
        Aggregation aggregation = new Aggregation(node, context);
        if (node.grouping() == Aggregate.Grouping.DENSE && !node.keys().isEmpty()) {
            SelectedGrid grid = grid(scanBelow(node.input()));
            Optional<DenseKeys> keys =
                    DenseKeys.of(grid.overTable(node.keys()), grid.reader(), grid.selection(), context);
            if (keys.isPresent()) {
                boolean filtered = node.input() instanceof Filter || !grid.isExact();
                return aggregation.dense(
                        compile(node.input(), aggregation.inputDemand()), keys.get(), filtered, demand);
            }
            notes.put(node, List.of("ran hashed: the groups could not be laid out ahead"));
        }
        return aggregation.hashed(compile(node.input(), aggregation.inputDemand()), demand);
    }

    private static Scan scanBelow(PlanNode node) {
        return node instanceof Filter filter ? scanBelow(filter.input()) : (Scan) node;
    }

    private SelectedGrid grid(Scan scan) {
        return grids.computeIfAbsent(scan, _ -> new SelectedGrid(scan, context));
    }

    List<String> describe(PlanNode node, boolean ran) {
        if (node instanceof Scan scan) {
            return ran ? grid(scan).describeRun() : grid(scan).describePlan();
        }
        return notes.getOrDefault(node, List.of());
    }

    @Override
    public void close() {
        grids.values().forEach(SelectedGrid::close);
    }
}

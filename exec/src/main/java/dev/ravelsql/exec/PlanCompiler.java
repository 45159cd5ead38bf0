package dev.ravelsql.exec;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.spi.RowScan;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.aggregate.Aggregation;
import dev.ravelsql.exec.aggregate.DenseKeys;
import dev.ravelsql.exec.join.HashJoin;
import dev.ravelsql.exec.pipeline.Compiler;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.FilterOperator;
import dev.ravelsql.exec.pipeline.LimitPipeline;
import dev.ravelsql.exec.pipeline.OrderedRows;
import dev.ravelsql.exec.pipeline.PartsPipeline;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.ProjectOperator;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.pipeline.RangePipeline;
import dev.ravelsql.exec.pipeline.UnionPipeline;
import dev.ravelsql.exec.scan.ColumnConditions;
import dev.ravelsql.exec.scan.SelectedGrid;
import dev.ravelsql.exec.sort.Sorting;
import dev.ravelsql.exec.spill.RowStore;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.ReadRows;
import dev.ravelsql.planner.plan.SavedRows;
import dev.ravelsql.planner.plan.Scan;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.TopN;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.Window;
import dev.ravelsql.planner.plan.WithRows;
import dev.ravelsql.planner.plan.WithValue;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns plan nodes into pipelines. A node that needs all its input, such as a sort, runs that input right here. */
final class PlanCompiler implements Compiler, AutoCloseable {
    private final QueryContext context;
    private final @Nullable Profile profile;
    private final Map<Integer, Value> values = new ConcurrentHashMap<>();
    private final Map<Integer, RowStore> savedRows = new ConcurrentHashMap<>();
    private final Queue<SelectedGrid> grids = new ConcurrentLinkedQueue<>();
    private final Map<PlanNode, Supplier<List<String>>> notes = Collections.synchronizedMap(new IdentityHashMap<>());

    PlanCompiler(QueryContext context, @Nullable Profile profile) {
        this.context = context;
        this.profile = profile;
    }

    @Override
    public Pipeline compile(PlanNode node, Demand demand) {
        return measured(node, () -> build(node, demand));
    }

    private Pipeline measured(PlanNode node, Supplier<Pipeline> build) {
        return profile == null ? build.get() : profile.measure(node, build);
    }

    private Pipeline build(PlanNode node, Demand demand) {
        return switch (withValues(node)) {
            case Scan _ -> readGrid(node, grid(node, demand.hints()), demand);
            case ReadRows read -> readRows(node, read, demand);
            case SavedRows(int slot, var _) -> PartsPipeline.of(requireNonNull(savedRows.get(slot)), demand, context);
            case Filter(Scan _, var _) -> readGrid(node, grid(node, demand.hints()), demand);
            case Filter(PlanNode input, List<Expr> conditions) ->
                filter(compile(input, demand.belowFilter(conditions)), conditions, input);
            case Project(PlanNode input, List<Expr> expressions, var _) ->
                compile(input, demand.belowProject(expressions))
                        .through(cursor -> new ProjectOperator(cursor, expressions, context.memory()));
            case Aggregate aggregate -> aggregate(node, aggregate, demand);
            case Sort(PlanNode input, List<SortKey> keys) -> sort(input, keys, Long.MAX_VALUE, demand);
            case TopN(PlanNode input, List<SortKey> keys, long count) -> sort(input, keys, count, demand);
            case Limit limit -> limit(limit, demand);
            case Union(List<PlanNode> inputs) ->
                new UnionPipeline(inputs.stream()
                        .<Supplier<Pipeline>>map(input -> () -> compile(input, demand))
                        .toList());
            case WithValue(int slot, PlanNode query, PlanNode body) -> {
                values.put(slot, onlyValue(query));
                yield compile(body, demand);
            }
            case WithRows(int slot, PlanNode query, PlanNode body) -> {
                savedRows.put(slot, save(query));
                yield compile(body, demand);
            }
            case Join join -> HashJoin.start(join, demand, this, context);

            case AsOfJoin _ -> throw new RavelException(ErrorCode.NOT_SUPPORTED, "ASOF joins are not supported.");

            case Window _ -> throw new RavelException(ErrorCode.NOT_SUPPORTED, "Windows are not supported.");
        };
    }

    /** The node with the values that are known by now in place of its parameters. */
    private PlanNode withValues(PlanNode node) {
        return values.isEmpty() ? node : PlanExpressions.map(node, this::withValues);
    }

    private Expr withValues(Expr expression) {
        return expression.transform(part -> part instanceof Expr.Parameter(int slot, DataType type)
                ? new Expr.Constant(requireNonNull(values.get(slot)), type)
                : part);
    }

    private Value onlyValue(PlanNode query) {
        try (OrderedRows rows = new OrderedRows(compile(query, Demand.ROWS.limitedTo(2)), query.fields(), 2, context)) {
            Batch first = rows.next();
            Value value = first == null ? Value.NULL : first.column(0).get(0);
            if (first != null && (Rows.count(first) > 1 || rows.next() != null)) {
                throw new RavelException(
                        ErrorCode.INVALID_QUERY, "A subquery that is used as a value gave more than one row.");
            }
            return value;
        }
    }

    private RowStore save(PlanNode query) {
        RowStore store = context.newRowStore(query.fields());
        try (OrderedRows rows = new OrderedRows(compile(query, Demand.ROWS), query.fields(), Long.MAX_VALUE, context)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                store.append(batch.columns(), Rows.count(batch));
            }
        }
        return store;
    }

    private Pipeline readRows(PlanNode node, ReadRows read, Demand demand) {
        RowScan scan = scanRows(read, demand.hints());
        note(node, scan::describe);
        return new PartsPipeline(scan, demand, context);
    }

    private RowScan scanRows(ReadRows read, List<Expr> hints) {
        List<Expr> overTable = hints.stream()
                .map(hint -> hint.renumberColumns(read.columns()::get))
                .toList();
        return read.table().scan(read.columns(), ColumnConditions.impliedBy(overTable), context.read());
    }

    /** Resolves the cells of the scan that is {@code node} or lies under its filters. */
    private SelectedGrid grid(PlanNode node, List<Expr> hints) {
        if (node instanceof Filter filter) {
            return grid(filter.input(), hints);
        }
        SelectedGrid grid = new SelectedGrid((Scan) withValues(node), hints, context);
        grids.add(grid);
        note(node, grid::describeRun);
        return grid;
    }

    /** Reads a scan and any filters over it. The lowest runs with the axis predicates that could not be decided ahead. */
    private Pipeline readGrid(PlanNode node, SelectedGrid grid, Demand demand) {
        if (!(withValues(node) instanceof Filter(PlanNode input, List<Expr> conditions))) {
            return grid.read(List.of(), demand);
        }
        return input instanceof Scan
                ? grid.read(conditions, demand)
                : filter(
                        measured(input, () -> readGrid(input, grid, demand.belowFilter(conditions))),
                        conditions,
                        input);
    }

    private Pipeline filter(Pipeline rows, List<Expr> conditions, PlanNode input) {
        int width = input.fields().size();
        return rows.through(cursor -> new FilterOperator(cursor, conditions, width, context.memory()));
    }

    private Pipeline limit(Limit limit, Demand demand) {
        if (limit.count() == 0) {
            return RangePipeline.empty(context);
        }
        long needed = limit.offset() + Math.min(limit.count(), Long.MAX_VALUE - limit.offset());
        Pipeline rows = compile(limit.input(), Demand.ROWS.limitedTo(needed));
        return new LimitPipeline(
                new OrderedRows(rows, limit.fields(), needed, context), limit.offset(), limit.count(), demand);
    }

    private Pipeline sort(PlanNode input, List<SortKey> keys, long wanted, Demand demand) {
        return Sorting.sort(compile(input, Demand.ROWS), input.fields(), keys, wanted, demand, context);
    }

    private Pipeline aggregate(PlanNode node, Aggregate plan, Demand demand) {
        Aggregation aggregation = new Aggregation(plan, context);
        Demand below = aggregation.inputDemand().withHints(demand.hintsOver(plan.keys()));
        if (plan.grouping() == Aggregate.Grouping.HASHED || plan.keys().isEmpty()) {
            return aggregation.hashed(compile(plan.input(), below), demand);
        }
        SelectedGrid grid = grid(plan.input(), below.hints());
        Optional<DenseKeys> keys = DenseKeys.of(grid.overTable(plan.keys()), grid.reader(), grid.selection(), context);
        Pipeline input = measured(plan.input(), () -> readGrid(plan.input(), grid, below));
        if (keys.isEmpty()) {
            note(node, () -> List.of("ran hashed: the groups could not be laid out ahead"));
            return aggregation.hashed(input, demand);
        }
        return aggregation.dense(input, keys.get(), plan.input() instanceof Filter || !grid.isExact(), demand);
    }

    private void note(PlanNode node, Supplier<List<String>> lines) {
        notes.put(node, lines);
    }

    /** What a node did. */
    List<String> describeRun(PlanNode node) {
        Stream<String> figures = profile == null ? Stream.empty() : profile.describe(node).stream();
        return Stream.concat(figures, notes.getOrDefault(node, List::of).get().stream())
                .toList();
    }

    /** What a node would read, as far as that is known without running anything. */
    List<String> describePlan(PlanNode node) {
        if (!(node instanceof Scan scan)) {
            return List.of();
        }
        List<Expr> known = scan.axisPredicates().stream()
                .filter(predicate -> predicate.nodes().noneMatch(Expr.Parameter.class::isInstance))
                .toList();
        try (SelectedGrid grid =
                new SelectedGrid(new Scan(scan.table(), scan.columns(), known, scan.flatten()), List.of(), context)) {
            return grid.describePlan();
        }
    }

    @Override
    public void close() {
        grids.forEach(SelectedGrid::close);
        savedRows.values().forEach(RowStore::close);
    }
}

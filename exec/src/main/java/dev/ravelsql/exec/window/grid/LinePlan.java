package dev.ravelsql.exec.window.grid;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.scan.GridView;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** What a window along an axis holds of each slab, and what it computes from that. The input's columns come first. */
final class LinePlan {
    private final Window window;
    private final GridView input;
    private final Line line;
    private final QueryContext context;
    private final AxisSet allAxes;
    private final List<Held> columns = new ArrayList<>();
    private final List<LineCall> calls = new ArrayList<>();
    private final OptionalInt rowMask;

    /**
     * @param expression over the table's columns
     * @param isMask whether it is a condition that is also to be false for cells that are not rows
     */
    record Held(Expr expression, AxisSet axes, boolean isMask) {}

    private LinePlan(Window window, GridView input, Line line, QueryContext context) {
        this.window = window;
        this.input = input;
        this.line = line;
        this.context = context;
        this.allAxes = AxisSet.all(input.grid().selection().rank());
        input.columns().forEach(column -> columns.add(new Held(column, axesOf(column), false)));
        this.rowMask = input.conditions().isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(hold(new Held(Expr.Constant.of(true), allAxes, true)));
    }

    /** Empty if some call does not reach equally far from every row. */
    static Optional<LinePlan> of(Window window, GridView input, Line line, QueryContext context) {
        LinePlan plan = new LinePlan(window, input, line, context);
        boolean hasGaps = input.conditions().stream()
                .anyMatch(condition -> input.grid().reader().axesOf(condition).contains(line.axis()));
        for (Window.Call call : window.calls()) {
            Optional<LineCall> inSteps = hasGaps && countsRows(call) ? Optional.empty() : plan.inSteps(call);
            if (inSteps.isEmpty()) {
                return Optional.empty();
            }
            plan.calls.add(inSteps.get());
        }
        return Optional.of(plan);
    }

    private static boolean countsRows(Window.Call call) {
        return call.function() instanceof WindowFunction.OfPlace
                || Stream.of(call.frame().start(), call.frame().end())
                        .anyMatch(bound -> bound instanceof Window.Bound.Rows(long offset) && offset != 0);
    }

    private Optional<LineCall> inSteps(Window.Call call) {
        // A step may be read for two morsels, and must be the same for both.
        if (!Stream.concat(call.arguments().stream(), call.filter().stream()).allMatch(Expr::isDeterministic)) {
            return Optional.empty();
        }
        return switch (call.function()) {
            case WindowFunction.OfFrame(AggregateFunction function) -> frame(function, call);
            case WindowFunction.OfPlace place ->
                Optional.of(call.arguments().isEmpty() ? new LineCall.Place() : shift(place.kind(), call));
        };
    }

    private LineCall shift(WindowFunction.Kind kind, Window.Call call) {
        List<Expr> arguments = call.arguments();
        long steps = arguments.size() > 1 && arguments.get(1) instanceof Expr.Constant(Value.Int(long given), var _)
                ? Math.clamp(given, -line.steps(), line.steps())
                : 1;
        Expr value = overTable(arguments.getFirst());
        Expr otherwise =
                arguments.size() > 2 ? overTable(arguments.get(2)) : new Expr.Constant(Value.NULL, call.type());
        return new LineCall.Shift(
                kind == WindowFunction.Kind.LAG ? -steps : steps,
                hold(new Held(value, axesOf(value), false)),
                hold(new Held(otherwise, axesOf(otherwise), false)));
    }

    private Optional<LineCall> frame(AggregateFunction function, Window.Call call) {
        OptionalLong first = offset(call.frame().start(), false);
        OptionalLong last = offset(call.frame().end(), true);
        if (first.isEmpty() || last.isEmpty()) {
            return Optional.empty();
        }
        Optional<Expr> filter = call.filter().map(this::overTable);
        List<Integer> arguments = call.arguments().stream()
                .map(this::overTable)
                .map(argument ->
                        filter.map(condition -> onlyWhere(condition, argument)).orElse(argument))
                .map(argument -> hold(new Held(argument, allAxes, false)))
                .toList();
        OptionalInt mask = filter.map(condition -> OptionalInt.of(hold(new Held(condition, allAxes, true))))
                .orElse(rowMask);
        boolean running = first.getAsLong() <= 1 - line.steps();
        return Optional.of(new LineCall.Frame(function, arguments, mask, running, first.getAsLong(), last.getAsLong()));
    }

    /** An argument must not fail for a row that the call's filter leaves out. */
    private static Expr onlyWhere(Expr condition, Expr argument) {
        return argument instanceof Expr.Leaf
                ? argument
                : new Expr.Case(List.of(condition, argument, new Expr.Constant(Value.NULL, argument.type())));
    }

    private OptionalLong offset(Window.Bound bound, boolean isEnd) {
        return switch (bound) {
            case Window.Bound.Unbounded _ -> OptionalLong.of(isEnd ? line.steps() : -line.steps());
            case Window.Bound.Rows(long offset) -> OptionalLong.of(Math.clamp(offset, -line.steps(), line.steps()));
            case Window.Bound.Peers _ -> OptionalLong.of(0);
            case Window.Bound.Reaching(Expr limit) ->
                RangeSteps.of(limit, isEnd, window.order().getFirst(), line, input, context);
        };
    }

    private Expr overTable(Expr expression) {
        return expression.replaceColumns(column -> input.columns().get(column.index()));
    }

    /** Under a filter, a batch computes a lane only if one of its own rows needs it, so batches can't share lanes. */
    private AxisSet axesOf(Expr expression) {
        return input.conditions().isEmpty() || expression instanceof Expr.Leaf
                ? input.grid().reader().axesOf(expression)
                : allAxes;
    }

    private int hold(Held column) {
        if (!columns.contains(column)) {
            columns.add(column);
        }
        return columns.indexOf(column);
    }

    /** Gives a column for each that is held. */
    GridView source() {
        return new GridView(
                input.grid(),
                input.conditions(),
                columns.stream().map(Held::expression).toList());
    }

    Line line() {
        return line;
    }

    List<Held> columns() {
        return columns;
    }

    int inputColumns() {
        return input.columns().size();
    }

    OptionalInt rowMask() {
        return rowMask;
    }

    List<LineCall> calls() {
        return calls;
    }

    long behind() {
        return calls.stream().mapToLong(LineCall::behind).max().orElse(0);
    }

    long ahead() {
        return calls.stream().mapToLong(LineCall::ahead).max().orElse(0);
    }
}

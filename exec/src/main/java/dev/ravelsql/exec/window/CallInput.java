package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.spill.Tape;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Window;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one call reads of other rows. For an aggregate that is its arguments and then its filter. For a function that
 * picks a value it is that value; with IGNORE NULLS, only those that are not NULL.
 */
final class CallInput implements AutoCloseable {
    private final Window.Call call;
    private final List<Expr> arguments;
    private final boolean skipsNulls;
    private final Tape values;
    private final Tape valuesBefore;

    CallInput(Window.Call call, long budget, QueryContext context) {
        this.call = call;
        this.arguments = argumentsOfOtherRows(call);
        this.skipsNulls =
                call.ignoreNulls() && call.function() instanceof WindowFunction.OfPlace && !arguments.isEmpty();
        List<Layout> layouts = Stream.concat(arguments.stream(), call.filter().stream())
                .map(expression -> expression.type().layout())
                .toList();
        this.values = context.newTape(layouts, budget);
        this.valuesBefore = context.newTape(List.of(Layout.LONG), budget / 2);
    }

    private static List<Expr> argumentsOfOtherRows(Window.Call call) {
        return switch (call.function()) {
            case WindowFunction.OfFrame _ -> call.arguments();
            case WindowFunction.OfPlace(WindowFunction.Kind kind, var _) ->
                switch (kind) {
                    case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE -> List.of();
                    case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                        call.arguments().subList(0, 1);
                };
        };
    }

    /** Takes the flat rows that the evaluator has begun. */
    void append(Box box, BatchEvaluator evaluator) {
        Scratch scratch = evaluator.scratch();
        Vector filter = call.filter()
                .map(condition -> evaluator.evaluate(evaluator.prepare(condition), null))
                .orElse(null);
        Batch rows = new Batch(box, evaluator.evaluate(evaluator.prepare(arguments), filter), null);
        if (!skipsNulls) {
            values.append(filter == null ? rows : rows.with(List.of(filter)));
            return;
        }
        int count = Rows.count(rows);
        Vector before =
                Vector.allocate(Layout.LONG, AxisSet.ROWS, count, scratch).withoutValidity();
        long seen = values.size();
        for (int lane = 0; lane < count; lane++) {
            before.setLong(lane, seen);
            seen += rows.column(0).isNull(lane) ? 0 : 1;
        }
        valuesBefore.append(Batch.ofRows(count, List.of(before)));
        Batch present =
                Rows.flatten(new Batch(box, rows.columns(), Masks.notNull(rows.column(0), box, scratch)), scratch);
        if (present != null) {
            values.append(present);
        }
    }

    void seal(Scratch scratch) {
        valuesBefore.append(Batch.ofRows(1, List.of(Vector.constant(Layout.LONG, Value.of(values.size()), scratch))));
        values.seal();
        valuesBefore.seal();
    }

    Window.Call call() {
        return call;
    }

    Tape values() {
        return values;
    }

    boolean skipsNulls() {
        return skipsNulls;
    }

    /** If it {@link #skipsNulls}: how many values come before each row, and before the end. */
    Tape valuesBefore() {
        return valuesBefore;
    }

    @Override
    public void close() {
        values.close();
        valuesBefore.close();
    }
}

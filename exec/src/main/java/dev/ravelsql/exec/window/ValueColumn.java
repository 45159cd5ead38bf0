package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.spill.Tape;
import dev.ravelsql.exec.vector.Lanes;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.stream.Stream;

/**
 * The functions that pick another row's value. They count in values rather than rows, which is the same unless NULLs
 * are ignored, so a long gap costs no more than a short one.
 */
final class ValueColumn implements WindowColumn {
    private static final long NULL = -1;
    private static final long OUTSIDE = -2;

    private final WindowFunction.Kind kind;
    private final CallInput input;
    private final Frames frames;
    private final Tape.Head values;
    private final Tape.Head atStart;
    private final Tape.Head atRow;
    private final Tape.Head atEnd;

    ValueColumn(WindowFunction.Kind kind, CallInput input, Frames frames) {
        this.kind = kind;
        this.input = input;
        this.frames = frames;
        this.values = input.values().head();
        this.atStart = input.valuesBefore().head();
        this.atRow = input.valuesBefore().head();
        this.atEnd = input.valuesBefore().head();
    }

    @Override
    public Vector compute(Places places, BatchEvaluator evaluator) {
        List<Expr> arguments = input.call().arguments();
        List<Vector> own = evaluator.evaluate(evaluator.prepare(arguments.subList(1, arguments.size())), null);
        boolean shifts = kind == WindowFunction.Kind.LAG || kind == WindowFunction.Kind.LEAD;
        if (!shifts) {
            frames.compute(places, evaluator);
        }
        Scratch scratch = evaluator.scratch();
        Vector result = Vector.allocate(input.call().type().layout(), AxisSet.ROWS, places.count(), scratch);
        long previous = NULL;
        for (int lane = 0; lane < places.count(); lane++) {
            long picked = NULL;
            if (own.isEmpty() || !own.getFirst().isNull(lane)) {
                long n = own.isEmpty() ? 1 : Math.clamp(own.getFirst().getLong(lane), -Frames.FAR, Frames.FAR);
                picked = shifts ? shifted(places, lane, kind == WindowFunction.Kind.LAG ? -n : n) : inFrame(lane, n);
            }
            if (picked == OUTSIDE && own.size() > 1) {
                Lanes.copy(own.get(1), lane, result, lane);
            } else if (picked < 0) {
                result.setNull(lane);
            } else if (picked == previous) {
                Lanes.copy(result, lane - 1, result, lane);
            } else {
                int found = values.seek(picked);
                Lanes.copy(values.column(0), found, result, lane);
                Lanes.ownStrings(result, lane, 1, scratch);
            }
            previous = picked;
        }
        return result;
    }

    private long shifted(Places places, int lane, long offset) {
        long before = valuesBefore(atRow, places.row(lane));
        long through = valuesBefore(atRow, places.row(lane) + 1);
        if (offset == 0) {
            return before < through ? before : NULL;
        }
        long picked = offset < 0 ? before + offset : through + offset - 1;
        boolean inside = picked >= valuesBefore(atStart, places.partitionStart(lane))
                && picked < valuesBefore(atEnd, places.partitionEnd(lane));
        return inside ? picked : OUTSIDE;
    }

    private long inFrame(int lane, long n) {
        long start = valuesBefore(atStart, frames.start(lane));
        long end = valuesBefore(atEnd, frames.end(lane));
        long picked = kind == WindowFunction.Kind.LAST_VALUE ? end - 1 : start + n - 1;
        return picked >= start && picked < end ? picked : NULL;
    }

    private long valuesBefore(Tape.Head head, long row) {
        return input.skipsNulls() ? head.getLong(row) : row;
    }

    @Override
    public void close() {
        frames.close();
        Stream.of(values, atStart, atRow, atEnd).forEach(Tape.Head::close);
    }
}

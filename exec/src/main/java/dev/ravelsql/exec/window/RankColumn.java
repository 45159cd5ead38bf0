package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.planner.plan.Window;
import java.util.List;

/** The functions that need only a row's place. */
record RankColumn(WindowFunction.Kind kind, Window.Call call) implements WindowColumn {
    @Override
    public Vector compute(Places places, BatchEvaluator evaluator) {
        Vector result = Vector.allocate(call.type().layout(), AxisSet.ROWS, places.count(), evaluator.scratch());
        List<Vector> arguments = evaluator.evaluate(evaluator.prepare(call.arguments()), null);
        for (int lane = 0; lane < places.count(); lane++) {
            long start = places.partitionStart(lane);
            long size = places.partitionEnd(lane) - start;
            switch (kind) {
                case ROW_NUMBER -> result.setLong(lane, places.row(lane) - start + 1);
                case RANK -> result.setLong(lane, places.peerStart(lane) - start + 1);
                case DENSE_RANK -> result.setLong(lane, places.denseRank(lane));
                case PERCENT_RANK ->
                    result.setDouble(lane, (double) (places.peerStart(lane) - start) / (double) Math.max(1, size - 1));
                case CUME_DIST -> result.setDouble(lane, (double) (places.peerEnd(lane) - start) / (double) size);
                case NTILE -> tile(arguments.getFirst(), places.row(lane) - start, size, result, lane);
                case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                    throw new IllegalStateException("not a rank: " + kind);
            }
        }
        return result;
    }

    private static void tile(Vector counts, long place, long size, Vector result, int lane) {
        if (counts.isNull(lane)) {
            result.setNull(lane);
            return;
        }
        long tiles = Math.min(size, counts.getLong(lane));
        if (tiles < 1) {
            throw new RavelException(ErrorCode.INVALID_ARGUMENT, "The argument of ntile must be at least 1.");
        }
        long small = size / tiles;
        long large = size % tiles;
        long inLarge = large * (small + 1);
        result.setLong(lane, 1 + (place < inLarge ? place / (small + 1) : large + (place - inLarge) / small));
    }

    @Override
    public void close() {}
}

package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.RowFailure;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.scan.GridReader;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.GridShape;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Every group that a grid's coordinates can make, worked out ahead. A cell's group number is the sum of an offset for
 * each set of axes, so no row is hashed.
 */
public final class DenseKeys implements AutoCloseable {
    /** The code, and a hash table's share if every point differs. */
    private static final long BYTES_PER_POINT = 64;

    /** With no keys there is one group, whatever the input. */
    static DenseKeys none() {
        return new DenseKeys(List.of());
    }

    private final List<KeyAxes> parts;

    private DenseKeys(List<KeyAxes> parts) {
        this.parts = parts;
    }

    /**
     * Empty if hashing must do: a key fails at a point that may be no row, or the groups are too many to lay out.
     *
     * @param keys expressions of coordinates, which name the columns of the table
     */
    public static Optional<DenseKeys> of(List<Expr> keys, GridReader grid, Selection selection, QueryContext context) {
        Map<AxisSet, List<Integer>> keysByAxes =
                GridShape.joinOverlapping(keys.stream().map(grid::axesOf).toList());
        long mostPoints = Math.min(context.memory().limit() / 2 / BYTES_PER_POINT, 1 << 28);
        if (selection.cells() == 0
                || keysByAxes.keySet().stream()
                        .anyMatch(axes -> selection.project(axes).cells() > mostPoints)) {
            return Optional.empty();
        }
        DenseKeys dense = new DenseKeys(new ArrayList<>());
        try {
            keysByAxes.forEach((axes, indexes) -> dense.learn(axes, indexes, keys, grid, selection, context));
        } catch (RowFailure _) {
            dense.close();
            return Optional.empty();
        }
        if (dense.parts.stream().mapToDouble(part -> part.values().size()).reduce(1, (a, b) -> a * b)
                > Integer.MAX_VALUE) {
            dense.close();
            return Optional.empty();
        }
        return Optional.of(dense);
    }

    private void learn(
            AxisSet axes,
            List<Integer> indexes,
            List<Expr> allKeys,
            GridReader grid,
            Selection selection,
            QueryContext context) {
        List<Expr> keys = indexes.stream().map(allKeys::get).toList();
        KeyAxes part = new KeyAxes(
                axes, indexes, keys.stream().map(key -> key.type().layout()).toList(), selection, context.memory());
        parts.add(part);
        try (Scratch scratch = new Scratch(context.memory())) {
            grid.evaluate(axes, keys, selection, (values, _) -> {
                scratch.reset();
                part.learn(values.columns(), values.box(), scratch);
            });
        }
    }

    /** The sets of keys, of which the last counts by ones. */
    List<KeyAxes> parts() {
        return parts;
    }

    int groupCount() {
        return parts.stream().mapToInt(part -> part.values().size()).reduce(1, Math::multiplyExact);
    }

    GroupNumbers number(Box box, Scratch scratch) {
        MemorySegment numbers = scratch.allocate(Integer.BYTES).fill((byte) 0);
        AxisSet axes = AxisSet.NONE;
        boolean consecutive = false;
        int stride = groupCount();
        for (KeyAxes part : parts) {
            stride /= part.values().size();
            MemorySegment codes = part.codes(box, scratch);
            AxisSet own = part.axes().intersect(box.varying());
            int lanes = box.lanes(own);
            // Keys such as a date often have one value in a batch, and then the batch stays one long run.
            own = risesBy(0, codes, lanes) ? AxisSet.NONE : own;
            if (own.last() > axes.last()) {
                consecutive = stride == 1 && risesBy(1, codes, lanes);
            }
            AxisSet both = axes.union(own);
            numbers = addScaled(
                    Broadcast.lanes(numbers, Integer.BYTES, axes, box, both, scratch),
                    Broadcast.lanes(codes, Integer.BYTES, own, box, both, scratch),
                    stride,
                    box.lanes(both),
                    scratch);
            axes = both;
        }
        return new GroupNumbers(numbers, axes, consecutive);
    }

    private static boolean risesBy(int step, MemorySegment codes, int lanes) {
        int first = codes.getAtIndex(JAVA_INT, 0);
        for (int lane = 1; lane < lanes; lane++) {
            if (codes.getAtIndex(JAVA_INT, lane) != first + step * lane) {
                return false;
            }
        }
        return true;
    }

    private static MemorySegment addScaled(
            MemorySegment numbers, MemorySegment codes, int stride, int lanes, Scratch scratch) {
        MemorySegment sums = scratch.allocate((long) lanes * Integer.BYTES);
        for (int lane = 0; lane < lanes; lane++) {
            sums.setAtIndex(
                    JAVA_INT, lane, numbers.getAtIndex(JAVA_INT, lane) + stride * codes.getAtIndex(JAVA_INT, lane));
        }
        return sums;
    }

    /** The keys of consecutive groups, in the aggregate's order. */
    List<Vector> keys(int from, int count, Scratch scratch) {
        Map<Integer, Vector> keys = new TreeMap<>();
        int stride = groupCount();
        for (KeyAxes part : parts) {
            int size = part.values().size();
            stride /= size;
            MemorySegment codes = scratch.allocate((long) count * Integer.BYTES);
            int code = from / stride % size;
            for (int lane = 0, left = stride - from % stride; lane < count; lane++) {
                codes.setAtIndex(JAVA_INT, lane, code);
                if (--left == 0) {
                    left = stride;
                    code = code + 1 == size ? 0 : code + 1;
                }
            }
            List<Vector> values = Rows.gather(part.values().columns(), codes, count, scratch);
            for (int i = 0; i < values.size(); i++) {
                keys.put(part.keyIndexes().get(i), values.get(i));
            }
        }
        return List.copyOf(keys.values());
    }

    boolean hasKeys() {
        return !parts.isEmpty();
    }

    @Override
    public void close() {
        parts.forEach(KeyAxes::close);
    }
}

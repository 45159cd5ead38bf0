package dev.ravelsql.storage.zarr.chunk;

import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.storage.zarr.codec.CodecChain;
import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Turns cells of one chunk into runs of its decoded bytes, in the order that they are stored. */
final class CellRuns {
    /** Skipping fewer bytes than this saves nothing. */
    private static final long SMALL_GAP = 4096;

    private final int[] order;
    private final long[] origin;
    private final long[] lengths;
    private final long[] strides;
    private final int width;

    interface Sink {
        void accept(long offset, long length);
    }

    /** For the chunk that holds {@code cells}. */
    CellRuns(CodecChain.Values chunk, Selection cells) {
        order = chunk.order();
        origin = origin(chunk, cells);
        lengths = new long[order.length];
        Arrays.setAll(lengths, chunk::length);
        width = chunk.width();
        strides = strides(order, chunk::length, width);
    }

    /** Where the chunk or shard that holds {@code cells} starts. */
    static long[] origin(CodecChain chunk, Selection cells) {
        long[] origin = new long[chunk.rank()];
        Arrays.setAll(origin, axis -> cells.axis(axis).first() / chunk.length(axis) * chunk.length(axis));
        return origin;
    }

    /** The cells that lie in the chunk or shard at {@code origin}. */
    static Selection within(Selection cells, CodecChain chunk, long[] origin) {
        IndexRanges[] axes = new IndexRanges[origin.length];
        Arrays.setAll(axes, axis -> cells.axis(axis).within(origin[axis], origin[axis] + chunk.length(axis)));
        return Selection.of(axes);
    }

    /** Each axis's step in bytes, where values of {@code width} bytes are packed with the axes in {@code order}. */
    static long[] strides(int[] order, IntToLongFunction length, int width) {
        long[] strides = new long[order.length];
        long stride = width;
        for (int i = order.length - 1; i >= 0; i--) {
            strides[order[i]] = stride;
            stride *= length.applyAsLong(order[i]);
        }
        return strides;
    }

    /** Whether {@code order} is the table's own, but for axes of length 1. */
    static boolean ascends(int[] order, IntToLongFunction length) {
        int last = -1;
        for (int axis : order) {
            if (length.applyAsLong(axis) > 1) {
                if (axis < last) {
                    return false;
                }
                last = axis;
            }
        }
        return true;
    }

    /** Byte ranges that hold {@code cells}, and little else. */
    IndexRanges covering(Selection cells) {
        IndexRanges.Builder ranges = new IndexRanges.Builder();
        long[] end = {-SMALL_GAP};
        forEach(cells, (offset, length) -> {
            ranges.add(offset - end[0] < SMALL_GAP ? end[0] : offset, offset + length);
            end[0] = offset + length;
        });
        return ranges.build();
    }

    void forEach(Selection cells, Sink sink) {
        // Inner axes that are wanted in full belong to the runs.
        int depth = order.length;
        while (depth > 0 && cells.axis(order[depth - 1]).count() == lengths[order[depth - 1]]) {
            depth--;
        }
        if (depth > 0) {
            visit(cells, 0, depth - 1, 0, sink);
        } else {
            sink.accept(0, order.length == 0 ? width : strides[order[0]] * lengths[order[0]]);
        }
    }

    private void visit(Selection cells, int level, int lastLevel, long base, Sink sink) {
        int axis = order[level];
        IndexRanges positions = cells.axis(axis);
        long stride = strides[axis];
        for (int range = 0; range < positions.rangeCount(); range++) {
            long offset = base + (positions.start(range) - origin[axis]) * stride;
            long length = positions.length(range);
            if (level == lastLevel) {
                sink.accept(offset, length * stride);
            } else {
                for (long i = 0; i < length; i++) {
                    visit(cells, level + 1, lastLevel, offset + i * stride, sink);
                }
            }
        }
    }
}

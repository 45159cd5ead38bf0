package dev.ravelsql.io.cache;

import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import java.util.Arrays;
import java.util.BitSet;

/** One chunk's cells in row-major order, cut into blocks that are both consecutive cells and boxes. */
final class Blocks {
    private final long[] origin;
    private final long[] extents;
    private final long[] strides;
    private final int cutAxis;
    private final long step;

    /** A line is the cells at one position of each axis outside the cut one. */
    private final long lineCells;

    private final int blocksPerLine;
    private final int count;

    interface Sink {
        void accept(long offset, long length);
    }

    Blocks(long[] origin, long[] extents, int cutAxis, long step) {
        this.origin = origin;
        this.extents = extents;
        this.cutAxis = cutAxis;
        this.step = step;
        strides = new long[extents.length];
        long cells = 1;
        for (int axis = extents.length - 1; axis >= 0; axis--) {
            strides[axis] = cells;
            cells *= extents[axis];
        }
        lineCells = strides[cutAxis] * extents[cutAxis];
        blocksPerLine = Math.toIntExact(Math.ceilDiv(extents[cutAxis], step));
        count = Math.toIntExact(cells / lineCells * blocksPerLine);
    }

    int count() {
        return count;
    }

    long extent(int axis) {
        return extents[axis];
    }

    /** Where a block starts; for {@link #count}, where the chunk ends. */
    long offset(int block) {
        return block / blocksPerLine * lineCells + block % blocksPerLine * step * strides[cutAxis];
    }

    int blockAt(long offset) {
        return (int) (offset / lineCells * blocksPerLine + offset % lineCells / (step * strides[cutAxis]));
    }

    /** The end of the blocks from this one on that make a box with it. */
    int lineEnd(int block) {
        return (block / blocksPerLine + 1) * blocksPerLine;
    }

    long firstOffset(Selection cells) {
        long offset = 0;
        for (int axis = 0; axis < strides.length; axis++) {
            offset += (cells.axis(axis).first() - origin[axis]) * strides[axis];
        }
        return offset;
    }

    long lastOffset(Selection cells) {
        long offset = 0;
        for (int axis = 0; axis < strides.length; axis++) {
            offset += (cells.axis(axis).last() - origin[axis]) * strides[axis];
        }
        return offset;
    }

    /** The numbers of the blocks that hold some of these cells. */
    IndexRanges touchedBy(Selection cells) {
        long first = firstOffset(cells);
        long last = lastOffset(cells);
        int firstBlock = blockAt(first);
        int lastBlock = blockAt(last);
        if (lastBlock - firstBlock < 2 || last - first + 1 == cells.cells()) {
            return IndexRanges.of(firstBlock, lastBlock + 1L);
        }
        IndexRanges.Builder blocks = new IndexRanges.Builder();
        long[] next = {0};
        visit(cells, 0, cutAxis, 0, (offset, length) -> {
            long end = blockAt(offset + length - 1) + 1L;
            blocks.add(Math.max(next[0], blockAt(offset)), end);
            next[0] = end;
        });
        return blocks.build();
    }

    /** Gives these cells as stretches of consecutive ones, in order. */
    void forEachStretch(Selection cells, Sink sink) {
        int lastAxis = extents.length - 1;
        while (lastAxis > 0 && cells.axis(lastAxis).count() == extents[lastAxis]) {
            lastAxis--;
        }
        visit(cells, 0, lastAxis, 0, sink);
    }

    private void visit(Selection cells, int axis, int lastAxis, long base, Sink sink) {
        IndexRanges positions = cells.axis(axis);
        long stride = strides[axis];
        for (int range = 0; range < positions.rangeCount(); range++) {
            long offset = base + (positions.start(range) - origin[axis]) * stride;
            long length = positions.length(range);
            if (axis == lastAxis) {
                sink.accept(offset, length * stride);
            } else {
                for (long i = 0; i < length; i++) {
                    visit(cells, axis + 1, lastAxis, offset + i * stride, sink);
                }
            }
        }
    }

    /** The smallest selection that holds these blocks. For consecutive blocks of a line, it holds nothing else. */
    Selection cellsOf(IndexRanges blocks) {
        IndexRanges[] axes = new IndexRanges[extents.length];
        for (int axis = 0; axis < axes.length; axis++) {
            axes[axis] = axis > cutAxis
                    ? IndexRanges.of(origin[axis], origin[axis] + extents[axis])
                    : positionsOf(blocks, axis);
        }
        return Selection.of(axes);
    }

    private IndexRanges positionsOf(IndexRanges blocks, int axis) {
        long unit = axis == cutAxis ? step : 1;
        BitSet units = new BitSet();
        for (int range = 0; range < blocks.rangeCount(); range++) {
            for (int block = (int) blocks.start(range); block < blocks.end(range); block++) {
                units.set((int) (offset(block) / strides[axis] % extents[axis] / unit));
            }
        }
        IndexRanges.Builder positions = new IndexRanges.Builder();
        for (int from = units.nextSetBit(0); from >= 0; ) {
            int to = units.nextClearBit(from);
            positions.add(origin[axis] + from * unit, origin[axis] + Math.min(extents[axis], to * unit));
            from = units.nextSetBit(to);
        }
        return positions.build();
    }

    /** Those of the cells that lie in this chunk. */
    Selection within(Selection cells) {
        IndexRanges[] axes = new IndexRanges[extents.length];
        Arrays.setAll(axes, axis -> cells.axis(axis).within(origin[axis], origin[axis] + extents[axis]));
        return Selection.of(axes);
    }
}

package dev.ravelsql.exec.window;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.hash.GroupTable;
import dev.ravelsql.exec.vector.GrowingBuffer;
import dev.ravelsql.exec.vector.Lanes;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Any accumulator over the distinct values of a moving frame. Values are numbered and counted, and are the leaves of a
 * tree of states, in which only the paths above values that came or went are merged again.
 */
final class DistinctAggregate extends EditedAggregate {
    private static final int FAN_OUT = 8;
    private static final int SPARE = 1024;

    private final Accumulator accumulator;
    private final List<Layout> layouts;
    private final MemoryAccount memory;
    private final Scratch scratch;
    private final GrowingBuffer counts;
    /** A node of the first level stands for {@link #FAN_OUT} values, and one of any other for as many nodes. */
    private final List<Level> levels = new ArrayList<>();

    private GroupTable values;
    private List<Vector> numbered = List.of();
    private long edits;

    private record Level(StateRows states, BitSet upToDate) {}

    DistinctAggregate(AggregateFunction function, Supplier<Steps> steps, MemoryAccount memory) {
        super(steps);
        this.accumulator = function.accumulator();
        this.layouts =
                function.signature().parameters().stream().map(DataType::layout).toList();
        this.memory = memory;
        this.scratch = new Scratch(memory);
        this.counts = new GrowingBuffer(memory);
        this.values = new GroupTable(layouts, memory);
    }

    @Override
    void edit(List<Vector> arguments, @Nullable MemorySegment mask, int from, int count, int change) {
        scratch.reset();
        int before = values.size();
        List<Vector> lanes =
                Rows.slice(Batch.ofRows(count, arguments), from, count).columns();
        MemorySegment numbers = values.number(lanes, mask == null ? null : mask.asSlice(from), count, scratch);
        if (values.size() > before) {
            numbered = values.keys().columns();
        }
        MemorySegment rows = counts.reserveZeroed((long) values.size() * Long.BYTES);
        for (int lane = 0; lane < count; lane++) {
            int value = numbers.getAtIndex(JAVA_INT, lane);
            if (value != GroupTable.NO_GROUP) {
                long had = rows.getAtIndex(JAVA_LONG, value);
                rows.setAtIndex(JAVA_LONG, value, had + change);
                if (had == 0 || had + change == 0) {
                    outdate(value);
                }
            }
        }
        edits += count;
    }

    private void outdate(int value) {
        for (int level = 0, node = value / FAN_OUT; level < levels.size(); level++, node /= FAN_OUT) {
            levels.get(level).upToDate().clear(node);
        }
    }

    @Override
    boolean isCluttered(long rows) {
        return edits > 8 * rows + SPARE;
    }

    @Override
    void clear() {
        // Small partitions share one table, as making a new one costs more than their rows.
        if (values.size() > 4 * FAN_OUT || edits > SPARE) {
            release();
            values = new GroupTable(layouts, memory);
            edits = 0;
        }
        counts.segment().fill((byte) 0);
        levels.forEach(level -> level.upToDate().clear());
    }

    @Override
    void finish(Vector result, int lane) {
        if (accumulator.grows()) {
            // Merging would cost as much as adding, and leave a copy of the values at every level.
            try (StateRows all = new StateRows(accumulator, 1, memory)) {
                all.reset(1);
                addPresent(all, 0, 0, values.size());
                all.finish(0, result, lane);
                scratch.reset();
                Lanes.ownStrings(result, lane, 1, scratch);
            }
            return;
        }
        int top = 0;
        while (nodes(top) > 1) {
            top++;
        }
        while (levels.size() <= top) {
            levels.add(new Level(new StateRows(accumulator, 1, memory), new BitSet()));
        }
        update(top, 0);
        levels.get(top).states().finish(0, result, lane);
    }

    private int nodes(int level) {
        return level < 0 ? values.size() : Math.ceilDiv(nodes(level - 1), FAN_OUT);
    }

    private void update(int level, int node) {
        Level own = levels.get(level);
        if (own.upToDate().get(node)) {
            return;
        }
        own.states().reserve(node + 1);
        own.states().clear(node, 1);
        int end = Math.min(nodes(level - 1), (node + 1) * FAN_OUT);
        if (level == 0) {
            addPresent(own.states(), node, node * FAN_OUT, end);
        }
        for (int child = node * FAN_OUT; level > 0 && child < end; child++) {
            update(level - 1, child);
            own.states().merge(node, levels.get(level - 1).states(), child);
        }
        own.upToDate().set(node);
    }

    private void addPresent(StateRows states, int row, int firstValue, int end) {
        for (int value = firstValue; value < end; value++) {
            if (counts.segment().getAtIndex(JAVA_LONG, value) > 0) {
                accumulator.add(states, row, numbered, value, 1);
            }
        }
    }

    @Override
    void release() {
        levels.forEach(level -> level.states().close());
        levels.clear();
        values.close();
        counts.close();
        scratch.close();
    }
}

package dev.ravelsql.exec.join;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.RowFailure;
import dev.ravelsql.exec.hash.KeyIndex;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.scan.SelectedGrid;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Join;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * The index map of one axis of an aligned join: from the values of its keys to a position on that axis. Any threads may
 * use it at once.
 */
final class AxisMap implements AutoCloseable {
    /** What a key that the axis does not have maps to. */
    static final int NO_MATCH = -1;

    private static final long BYTES_PER_POINT = 128;

    private final List<Expr> probeKeys;
    private final IndexRanges positions;
    private final KeyIndex index;
    private final Buffer ordinals;

    private AxisMap(List<Expr> probeKeys, IndexRanges positions, KeyIndex index, Buffer ordinals) {
        this.probeKeys = probeKeys;
        this.positions = positions;
        this.index = index;
        this.ordinals = ordinals;
    }

    /**
     * Empty if hashing must do: two positions have one key, a key fails somewhere, or the axis is too long to index.
     *
     * @param keys the join's keys on this axis, whose right sides name the source table's columns
     */
    static Optional<AxisMap> of(int axis, List<Join.Key> keys, SelectedGrid source, QueryContext context) {
        IndexRanges positions = source.selection().axis(axis);
        if (positions.count() > Math.min(context.operatorBudget() / BYTES_PER_POINT, 1 << 28)) {
            return Optional.empty();
        }
        int size = (int) positions.count();
        MemoryAccount memory = context.memory();
        List<Expr> own = keys.stream().map(Join.Key::right).toList();
        try (RowBuffer values = new RowBuffer(
                        own.stream().map(key -> key.type().layout()).toList(), memory);
                Scratch scratch = new Scratch(memory)) {
            source.reader()
                    .evaluate(
                            AxisSet.of(axis),
                            own,
                            source.selection(),
                            (batch, _) -> values.append(
                                    batch.columns(), (int) batch.box().cells()));
            MemorySegment numbers = scratch.allocate((long) size * Integer.BYTES);
            KeyIndex index = KeyIndex.of(
                    values.columns(),
                    JoinTable.matchable(keys, values.columns(), size, scratch),
                    size,
                    numbers,
                    memory);
            Buffer ordinals = memory.allocate((long) index.size() * Integer.BYTES);
            AxisMap map = new AxisMap(keys.stream().map(Join.Key::left).toList(), positions, index, ordinals);
            if (invert(numbers, size, ordinals.segment().fill((byte) NO_MATCH))) {
                return Optional.of(map);
            }
            map.close();
            return Optional.empty();
        } catch (RowFailure _) {
            return Optional.empty();
        }
    }

    /** False if two points have one number. */
    private static boolean invert(MemorySegment numbers, int size, MemorySegment ordinals) {
        for (int ordinal = 0; ordinal < size; ordinal++) {
            int number = numbers.getAtIndex(JAVA_INT, ordinal);
            if (number != KeyIndex.ABSENT) {
                if (ordinals.getAtIndex(JAVA_INT, number) != NO_MATCH) {
                    return false;
                }
                ordinals.setAtIndex(JAVA_INT, number, ordinal);
            }
        }
        return true;
    }

    List<Expr> probeKeys() {
        return probeKeys;
    }

    /** An int for each lane of the flat keys: the ordinal of its position, or {@link #NO_MATCH}. */
    MemorySegment find(List<Vector> keys, int count, Scratch scratch) {
        MemorySegment found = index.find(keys, null, count, scratch);
        for (int lane = 0; lane < count; lane++) {
            int number = found.getAtIndex(JAVA_INT, lane);
            found.setAtIndex(
                    JAVA_INT,
                    lane,
                    number == KeyIndex.ABSENT ? NO_MATCH : ordinals.segment().getAtIndex(JAVA_INT, number));
        }
        return found;
    }

    /** Makes the keys of all other ordinals match nothing. To be called before the threads that match start. */
    void keepOnly(BitSet kept) {
        MemorySegment all = ordinals.segment();
        for (int number = 0; number < index.size(); number++) {
            int ordinal = all.getAtIndex(JAVA_INT, number);
            if (ordinal != NO_MATCH && !kept.get(ordinal)) {
                all.setAtIndex(JAVA_INT, number, NO_MATCH);
            }
        }
    }

    /** The positions of some ascending ordinals. */
    IndexRanges positionsOf(int[] ascending) {
        if (ascending.length > 0 && ascending[ascending.length - 1] - ascending[0] == ascending.length - 1) {
            return positions.slice(ascending[0], (long) ascending[0] + ascending.length);
        }
        IndexRanges.Builder ranges = new IndexRanges.Builder();
        for (int ordinal : ascending) {
            long position = positions.position(ordinal);
            ranges.add(position, position + 1);
        }
        return ranges.build();
    }

    /** A condition on the probe side's columns: that its keys are on this axis. */
    Expr hint() {
        return JoinHints.membership(
                probeKeys,
                () -> index,
                number -> number == KeyIndex.ABSENT || ordinals.segment().getAtIndex(JAVA_INT, number) == NO_MATCH
                        ? 0
                        : 1);
    }

    @Override
    public void close() {
        index.close();
        ordinals.close();
    }
}

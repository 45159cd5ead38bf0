package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Numbers groups by {@link DenseKeys}, and remembers which have a row, as a filter may empty some. */
final class DenseGrouper implements Grouper {
    private final DenseKeys keys;
    private final int size;
    private final @Nullable Buffer seen;

    /** @param filtered whether any batch may be masked or left out */
    DenseGrouper(DenseKeys keys, boolean filtered, MemoryAccount memory) {
        this.keys = keys;
        this.size = keys.groupCount();
        this.seen = filtered && keys.hasKeys() ? memory.allocateZeroed(size) : null;
    }

    @Override
    public GroupNumbers number(Batch batch, BatchEvaluator evaluator) {
        Box box = batch.box();
        GroupNumbers groups = keys.number(box, evaluator.scratch());
        if (seen != null) {
            Vector mask = batch.mask();
            MemorySegment rows = mask == null ? null : Masks.anyOver(mask, groups.axes(), box, evaluator.scratch());
            MemorySegment flags = seen.segment();
            for (int lane = 0, lanes = box.lanes(groups.axes()); lane < lanes; lane++) {
                if (Masks.isSet(rows, lane)) {
                    flags.set(JAVA_BYTE, groups.numbers().getAtIndex(JAVA_INT, lane), Truth.TRUE);
                }
            }
        }
        return groups;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public MemorySegment absorb(Grouper other, int from, int count, Scratch scratch) {
        if (seen != null && other instanceof DenseGrouper dense && dense.seen != null) {
            MemorySegment flags = seen.segment().asSlice(from, count);
            Kernels.SELECT.or(flags, dense.seen.segment().asSlice(from, count), flags, count);
        }
        MemorySegment numbers = scratch.allocate((long) count * Integer.BYTES);
        for (int lane = 0; lane < count; lane++) {
            numbers.setAtIndex(JAVA_INT, lane, from + lane);
        }
        return numbers;
    }

    @Override
    public Batch keys(int from, int count, Scratch scratch) {
        Vector mask = present().map(values -> values.read(from, count, scratch)).orElse(null);
        return new Batch(Box.ofRows(count), keys.keys(from, count, scratch), mask);
    }

    Optional<GroupGrid.Values> present() {
        return Optional.ofNullable(seen)
                .map(flags -> (from, count, _) ->
                        new Vector(Layout.BOOL, flags.segment().asSlice(from, count), null, AxisSet.ROWS));
    }

    @Override
    public void close() {
        if (seen != null) {
            seen.close();
        }
    }
}

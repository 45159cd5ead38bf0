package dev.ravelsql.exec.join;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.Broadcast;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where one batch's cells lie on one axis of the source, for one thread. Keys along an inner axis are the same in batch
 * after batch, so it is worked out again only when they change.
 */
final class AxisMatch implements AutoCloseable {
    private final AxisMap map;
    private final Scratch scratch;
    private List<Vector> lastKeys = List.of();
    private int lanes;
    private IndexRanges positions = IndexRanges.EMPTY;
    private MemorySegment places = MemorySegment.NULL;
    private @Nullable MemorySegment hits;
    private boolean inOrder;
    private AxisSet axes = AxisSet.NONE;

    AxisMatch(AxisMap map, MemoryAccount memory) {
        this.map = map;
        this.scratch = new Scratch(memory);
    }

    void update(List<Vector> values, Box box, Scratch batchScratch) {
        axes = Broadcast.axesOf(values, box);
        List<Vector> keys = Broadcast.flat(values, box, axes, batchScratch);
        int count = box.lanes(axes);
        if (count == lanes && IntStream.range(0, keys.size()).allMatch(i -> isSame(keys.get(i), lastKeys.get(i)))) {
            return;
        }
        scratch.reset();
        lanes = count;
        lastKeys = keys.stream().map(this::copy).toList();
        MemorySegment found = map.find(keys, count, scratch);
        int[] wanted = ascendingOnce(found.toArray(JAVA_INT));
        positions = map.positionsOf(wanted);
        places = found;
        hits = null;
        inOrder = true;
        for (int lane = 0; lane < count; lane++) {
            int ordinal = found.getAtIndex(JAVA_INT, lane);
            int place = lane < wanted.length && wanted[lane] == ordinal ? lane : Arrays.binarySearch(wanted, ordinal);
            if (place < 0) {
                hits = hits == null ? scratch.allocate(count).fill(Truth.TRUE) : hits;
                hits.set(JAVA_BYTE, lane, Truth.FALSE);
            }
            inOrder &= place == lane;
            places.setAtIndex(JAVA_INT, lane, Math.max(place, 0));
        }
    }

    private static int[] ascendingOnce(int[] ordinals) {
        Arrays.sort(ordinals);
        int count = 0;
        for (int i = 0; i < ordinals.length; i++) {
            if (ordinals[i] != AxisMap.NO_MATCH && (count == 0 || ordinals[i] != ordinals[count - 1])) {
                ordinals[count++] = ordinals[i];
            }
        }
        return Arrays.copyOf(ordinals, count);
    }

    /** The probe's axes that the keys vary over. */
    AxisSet axes() {
        return axes;
    }

    /** The source positions that any lane needs. */
    IndexRanges positions() {
        return positions;
    }

    /** An int for each lane: which of {@link #positions} it needs; 0 if it has no match. */
    MemorySegment places() {
        return places;
    }

    /** Whether lane i needs the i-th position, for every i. */
    boolean isInOrder() {
        return inOrder;
    }

    /** Which lanes have a match; null if all do. */
    @Nullable
    Vector hits() {
        return hits == null ? null : new Vector(Layout.BOOL, hits, null, axes);
    }

    /** Strings never count as the same: their addresses are reused. */
    private boolean isSame(Vector key, Vector last) {
        return key.layout() != Layout.TEXT
                && key.validity() == null
                && last.validity() == null
                && MemorySegment.mismatch(
                                key.data(),
                                0,
                                last.data().byteSize(),
                                last.data(),
                                0,
                                last.data().byteSize())
                        < 0;
    }

    private Vector copy(Vector key) {
        long bytes = (long) lanes * key.layout().width();
        return new Vector(
                key.layout(),
                scratch.allocate(bytes).copyFrom(key.data().asSlice(0, bytes)),
                key.validity(),
                key.axes());
    }

    @Override
    public void close() {
        scratch.close();
    }
}

package dev.ravelsql.io.cache;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.CacheArea;
import dev.ravelsql.core.type.Layout;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Consecutive blocks of a chunk in one piece of memory, so that a batch that spans several is still a view. */
final class BlockRun {
    final CacheArea.Slot slot;
    final int firstBlock;
    final int endBlock;

    /** The offsets in the chunk of its first cell, and past its last. */
    final long start;

    final long end;

    private final Vector withValidity;
    private final Vector withoutValidity;

    /** Who is to fill each block; null once it is filled, after which it never changes. */
    private final AtomicReferenceArray<@Nullable Loader> loaders;

    private final AtomicInteger unfilled;
    private volatile boolean hasNulls;

    private BlockRun(CacheArea.Slot slot, Layout layout, Blocks blocks, int firstBlock, int endBlock) {
        this.slot = slot;
        this.firstBlock = firstBlock;
        this.endBlock = endBlock;
        start = blocks.offset(firstBlock);
        end = blocks.offset(endBlock);
        long dataBytes = (end - start) * layout.width();
        MemorySegment validity = layout == Layout.LONG ? slot.segment().asSlice(dataBytes) : null;
        withValidity = new Vector(layout, slot.segment().asSlice(0, dataBytes), validity, AxisSet.ROWS);
        withoutValidity = withValidity.withoutValidity();
        loaders = new AtomicReferenceArray<>(endBlock - firstBlock);
        for (int i = 0; i < loaders.length(); i++) {
            loaders.setPlain(i, Loader.NOBODY);
        }
        unfilled = new AtomicInteger(loaders.length());
    }

    /** Pinned, with no block filled. Null if there is no room. */
    static @Nullable BlockRun allocate(CacheArea area, Layout layout, Blocks blocks, int firstBlock, int endBlock) {
        CacheArea.Slot slot = area.allocate((blocks.offset(endBlock) - blocks.offset(firstBlock)) * cellBytes(layout));
        return slot == null ? null : new BlockRun(slot, layout, blocks, firstBlock, endBlock);
    }

    static int cellBytes(Layout layout) {
        return layout.width() + (layout == Layout.LONG ? 1 : 0);
    }

    /** All its lanes, of which those of blocks that were filled before this call may be read. */
    Vector values() {
        return hasNulls ? withValidity : withoutValidity;
    }

    boolean isFull() {
        return unfilled.get() == 0;
    }

    @Nullable
    Loader loader(int block) {
        return loaders.get(block - firstBlock);
    }

    /** Makes a block the job of {@code loader}, unless it is filled or another's job. */
    boolean claim(int block, Loader loader) {
        Loader current = loader(block);
        return current != null && current.isClosed() && loaders.compareAndSet(block - firstBlock, current, loader);
    }

    /** Only the loader of these blocks calls it. */
    void fill(int from, int to, long offset, long cells, Vector decoded) {
        int width = decoded.layout().width();
        long lane = offset - start;
        MemorySegment.copy(decoded.data(), 0, withValidity.data(), lane * width, cells * width);
        MemorySegment validity = withValidity.validity();
        MemorySegment given = decoded.validity();
        if (validity != null && given != null) {
            MemorySegment.copy(given, 0, validity, lane, cells);
            hasNulls = true;
        } else if (validity != null) {
            validity.asSlice(lane, cells).fill(Truth.TRUE);
        }
        for (int block = from; block < to; block++) {
            loaders.set(block - firstBlock, null);
        }
        unfilled.addAndGet(from - to);
    }
}

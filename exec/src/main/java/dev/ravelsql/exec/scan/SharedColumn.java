package dev.ravelsql.exec.scan;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.spi.ArrayReader;
import dev.ravelsql.core.spi.Chunk;
import dev.ravelsql.core.spi.Column;
import dev.ravelsql.core.spi.ReadContext;
import dev.ravelsql.exec.pipeline.Futures;
import dev.ravelsql.exec.vector.BoxCopy;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.ColumnBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;

/**
 * A column whose chunks serve several morsels: a coordinate, or a variable that is chunked unlike the scan. Each chunk
 * is decoded once and kept, within a budget, for whoever needs it next.
 */
final class SharedColumn implements AutoCloseable {
    private static final int MOST_CHUNKS_AHEAD = 64;

    private final Column column;
    private final Selection domain;
    private final ArrayReader reader;
    private final long[] chunkShape;
    private final MemoryAccount memory;
    private final long budget;
    private final LongAdder chunksRead;
    private final Map<Selection, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;
    private int chunksAhead;

    /** @param domain the cells that may be asked for, on the column's own axes */
    SharedColumn(Column column, Selection domain, ReadContext context, long budget, LongAdder chunksRead) {
        this.column = column;
        this.domain = domain;
        this.reader = column.array().reader(domain, context);
        this.chunkShape = Tiles.chunkShape(column);
        this.memory = context.memory();
        this.budget = budget;
        this.chunksRead = chunksRead;
    }

    /** Starts to fetch the first remote chunks that hold these cells. */
    synchronized void prefetch(Selection cells) {
        if (!column.array().isRemote()) {
            return;
        }
        Tiles tiles = new Tiles(cells, chunkShape);
        for (int seen = 0; seen < MOST_CHUNKS_AHEAD && chunksAhead < MOST_CHUNKS_AHEAD && bytes < budget; seen++) {
            Box tile = tiles.next();
            if (tile == null) {
                return;
            }
            entries.computeIfAbsent(chunkAround(Boxes.cellsOf(tile, cells)), Entry::new);
        }
    }

    /** The domain's cells in the chunk that holds these. */
    private Selection chunkAround(Selection cells) {
        IndexRanges[] axes = new IndexRanges[chunkShape.length];
        for (int axis = 0; axis < axes.length; axis++) {
            long start = cells.axis(axis).first() / chunkShape[axis] * chunkShape[axis];
            axes[axis] = domain.axis(axis).within(start, start + Math.min(chunkShape[axis], Long.MAX_VALUE - start));
        }
        return Selection.of(axes);
    }

    private synchronized Entry pin(Selection cells) {
        Entry entry = entries.computeIfAbsent(chunkAround(cells), Entry::new);
        chunksAhead -= entry.wanted ? 0 : 1;
        entry.wanted = true;
        entry.pins++;
        for (Iterator<Entry> eldest = entries.values().iterator(); bytes > budget && eldest.hasNext(); ) {
            Entry other = eldest.next();
            if (other.wanted && other.pins == 0) {
                eldest.remove();
                other.free();
            }
        }
        return entry;
    }

    private synchronized void unpin(Entry entry) {
        // A scan reads each cell of a variable once, so its chunk is done with when all have been read.
        if (--entry.pins == 0 && column.role() == Column.Role.VARIABLE && entry.unread.get() <= 0) {
            entries.remove(entry.cells);
            entry.free();
        }
    }

    private synchronized void resize(Entry entry, long size) {
        bytes += size - entry.size;
        entry.size = size;
    }

    @Override
    public void close() {
        entries.values().forEach(Entry::free);
        entries.clear();
        reader.close();
    }

    /** One thread's access. The chunks of its last read stay pinned, as the vector may point into them. */
    final class Reader implements AutoCloseable {
        private final List<Entry> pinned = new ArrayList<>();

        Vector read(Selection cells, Scratch scratch) {
            if (pinned.size() != 1 || !pinned.getFirst().holds(cells)) {
                close();
                Tiles tiles = new Tiles(cells, chunkShape);
                for (Box tile = tiles.next(); tile != null; tile = tiles.next()) {
                    pinned.add(pin(Boxes.cellsOf(tile, cells)));
                }
            }
            return pinned.size() == 1 ? readOne(pinned.getFirst(), cells, scratch) : assemble(cells, scratch);
        }

        private Vector readOne(Entry entry, Selection cells, Scratch scratch) {
            Vector values = entry.values();
            if (!values.isConstant() && (cells.rank() != 1 || cells.axis(0).rangeCount() > 1)) {
                return assemble(cells, scratch);
            }
            entry.unread.addAndGet(-cells.cells());
            return values.isConstant()
                    ? values
                    : values.slice(entry.cells.axis(0).countBefore(cells.axis(0).first()), cells.cells());
        }

        private Vector assemble(Selection cells, Scratch scratch) {
            Vector result = Vector.allocate(column.type().layout(), AxisSet.ROWS, cells.cells(), scratch);
            long[] strides = BoxCopy.stridesOf(cells);
            boolean nullable = false;
            Tiles tiles = new Tiles(cells, chunkShape);
            for (Entry entry : pinned) {
                Box tile = requireNonNull(tiles.next());
                long origin = 0;
                for (int axis = 0; axis < strides.length; axis++) {
                    origin += tile.start(axis) * strides[axis];
                }
                Selection part = Boxes.cellsOf(tile, cells);
                Vector values = entry.values();
                Selection held = values.isConstant() ? part : entry.cells;
                values = values.isConstant() ? Broadcast.flat(values, tile, tile.varying(), scratch) : values;
                BoxCopy copy = new BoxCopy(ordinalsIn(held, part), BoxCopy.stridesOf(held), origin, strides);
                copy.run(values.data(), result.data(), result.layout().width());
                MemorySegment validity = values.validity();
                if (validity != null) {
                    copy.run(validity, requireNonNull(result.validity()), 1);
                    nullable = true;
                }
                entry.unread.addAndGet(-tile.cells());
            }
            return nullable ? result : result.withoutValidity();
        }

        @Override
        public void close() {
            pinned.forEach(SharedColumn.this::unpin);
            pinned.clear();
        }
    }

    private static Selection ordinalsIn(Selection held, Selection part) {
        IndexRanges[] axes = new IndexRanges[part.rank()];
        for (int axis = 0; axis < axes.length; axis++) {
            IndexRanges positions = part.axis(axis);
            IndexRanges.Builder ordinals = new IndexRanges.Builder();
            for (int range = 0; range < positions.rangeCount(); range++) {
                long start = held.axis(axis).countBefore(positions.start(range));
                ordinals.add(start, start + positions.length(range));
            }
            axes[axis] = ordinals.build();
        }
        return Selection.of(axes);
    }

    /** The domain's cells of one chunk. Made under the column's lock, and decoded under its own. */
    private final class Entry {
        private final Selection cells;
        private final PendingChunk pending;
        private final ColumnBuffer buffer = new ColumnBuffer(column.type().layout(), memory);
        private final FutureTask<Vector> decoding = new FutureTask<>(this::decode);
        private final AtomicLong unread;
        private boolean wanted;
        private int pins;
        private long size;

        Entry(Selection cells) {
            this.cells = cells;
            this.pending = new PendingChunk(column, reader, cells);
            this.unread = new AtomicLong(cells.cells());
            chunksAhead++;
            size = PendingChunk.bytes(column, cells);
            bytes += size;
        }

        boolean holds(Selection others) {
            for (int axis = 0; axis < cells.rank(); axis++) {
                IndexRanges own = cells.axis(axis);
                if (others.axis(axis).first() < own.first() || others.axis(axis).last() > own.last()) {
                    return false;
                }
            }
            return true;
        }

        Vector values() {
            decoding.run();
            return Futures.await(decoding);
        }

        private Vector decode() {
            chunksRead.add(column.array().storedWidth() > 0 ? 1 : 0);
            try (Chunk chunk = pending.take();
                    Scratch scratch = new Scratch(memory)) {
                boolean constant = chunk.isUniform() || cells.rank() == 0;
                buffer.reserve(constant ? 1 : cells.cells());
                List<AxisSet> footprints = constant ? List.of() : List.of(AxisSet.all(cells.rank()));
                Boxes batches = new Boxes(Boxes.around(cells), footprints, Batch.MAX_LANES);
                for (Box batch = batches.next(); batch != null; batch = batches.next()) {
                    scratch.reset();
                    buffer.append(chunk.read(Boxes.cellsOf(batch, cells), scratch), constant ? 1 : (int) batch.cells());
                }
                // Small chunks cost more in bookkeeping than in values.
                resize(this, Math.max(buffer.bytes(), 4096));
                return constant ? buffer.view().over(AxisSet.NONE) : buffer.view();
            }
        }

        void free() {
            pending.discard();
            buffer.close();
            bytes -= size;
        }
    }
}

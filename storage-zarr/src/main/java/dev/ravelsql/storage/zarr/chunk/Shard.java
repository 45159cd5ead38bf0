package dev.ravelsql.storage.zarr.chunk;

import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.io.ObjectHandle;
import dev.ravelsql.storage.zarr.codec.Bytes;
import dev.ravelsql.storage.zarr.codec.CodecChain;
import dev.ravelsql.storage.zarr.codec.Decoding;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import java.util.Optional;

/** A shard whose index has been read and checked. Any thread may use it. */
final class Shard {
    private static final long ABSENT = -1;
    private static final int ENTRY = 2 * Long.BYTES;

    private final CodecChain.Sharded chain;
    private final long[] origin;
    private final long[] strides;
    private final Selection wantedChunks;
    private final Extent contents;
    private final MemorySegment index;
    private final long largestChunk;
    private final BitSet claimed = new BitSet();

    private Shard(CodecChain.Sharded chain, long[] origin, Selection wanted, Extent contents, MemorySegment index) {
        this.chain = chain;
        this.origin = origin;
        this.strides = CellRuns.strides(chain.index().order(), chain.index()::length, Long.BYTES);
        this.wantedChunks = chunksOf(CellRuns.within(wanted, chain, origin));
        this.contents = contents;
        this.index = index;
        long largest = 0;
        for (long i = 0; i < index.byteSize() / ENTRY; i++) {
            largest = Math.max(largest, index.get(ValueLayout.JAVA_LONG, lengthAt(entry(i))));
        }
        this.largestChunk = largest;
    }

    /** Reads the index into memory that {@code decoding} holds. A shard that doesn't exist has no inner chunks. */
    static Shard read(Extent stored, CodecChain.Sharded chain, long[] origin, Selection wanted, Decoding decoding) {
        try {
            Extent contents = chain.isWrapped()
                    ? new Extent.Held(chain.unwrap(stored.bytes(Long.MAX_VALUE, decoding), decoding))
                    : stored;
            MemorySegment index = decoding.allocate(chain.index().decodedSize()).segment();
            try (Decoding reading = new Decoding(decoding.key(), decoding.context())) {
                Bytes decoded =
                        chain.index().decode(Bytes.of(encodedIndex(contents, chain, reading), reading), reading);
                chain.index().check(decoded, reading);
                decoded.copy(0, index.byteSize(), index, 0);
            }
            Shard shard = new Shard(chain, origin, wanted, contents, index);
            shard.checkIndex(decoding);
            return shard;
        } catch (ObjectBytes.Absent _) {
            return new Shard(chain, origin, wanted, stored, MemorySegment.NULL);
        }
    }

    private static MemorySegment encodedIndex(Extent contents, CodecChain.Sharded chain, Decoding decoding) {
        long length = chain.encodedIndexSize();
        MemorySegment index;
        if (contents instanceof Extent.Stored stored && stored.length() == Extent.Stored.WHOLE_OBJECT) {
            ObjectHandle handle = stored.handle();
            Buffer buffer = (chain.isIndexFirst() ? handle.readPrefix(length) : handle.readSuffix(length))
                    .orElseThrow(ObjectBytes.Absent::new);
            decoding.onClose(buffer::close);
            index = buffer.segment();
        } else {
            long present = Math.min(length, contents.size());
            index = contents.slice(chain.isIndexFirst() ? 0 : contents.size() - present, present)
                    .bytes(present, decoding)
                    .whole();
        }
        if (index.byteSize() < length) {
            throw decoding.corrupt("it is too short to hold its index of " + length + " bytes");
        }
        return index;
    }

    private void checkIndex(Decoding decoding) {
        long first = chain.isIndexFirst() ? chain.encodedIndexSize() : 0;
        long end = first + contents.size() - chain.encodedIndexSize();
        for (long i = 0; i < index.byteSize() / ENTRY; i++) {
            long offset = index.get(ValueLayout.JAVA_LONG, entry(i));
            long length = index.get(ValueLayout.JAVA_LONG, lengthAt(entry(i)));
            if ((offset != ABSENT || length != ABSENT) && (offset < first || length < 0 || length > end - offset)) {
                throw decoding.corrupt("its index points outside its data");
            }
        }
    }

    /** The place of the i-th offset in the index, whose codecs may have moved the axis of the pairs. */
    private long entry(long i) {
        long run = strides[origin.length] / Long.BYTES;
        return (i / run * 2 * run + i % run) * Long.BYTES;
    }

    private long lengthAt(long entry) {
        return entry + strides[origin.length];
    }

    /** The inner chunks that hold some of {@code cells}, by their places in this shard. */
    private Selection chunksOf(Selection cells) {
        IndexRanges[] axes = new IndexRanges[origin.length];
        for (int axis = 0; axis < axes.length; axis++) {
            IndexRanges positions = cells.axis(axis);
            long length = chain.inner().length(axis);
            IndexRanges.Builder chunks = new IndexRanges.Builder();
            long next = 0;
            for (int range = 0; range < positions.rangeCount(); range++) {
                long start = Math.max(next, (positions.start(range) - origin[axis]) / length);
                next = Math.ceilDiv(positions.end(range) - origin[axis], length);
                chunks.add(start, next);
            }
            axes[axis] = chunks.build();
        }
        return Selection.of(axes);
    }

    /** How many of its inner chunks the query may read. They are numbered from 0, in row-major order. */
    long wantedCount() {
        return wantedChunks.cells();
    }

    /** The number of the wanted inner chunk that holds {@code cells}. */
    long numberOf(Selection cells) {
        long number = 0;
        for (int axis = 0; axis < origin.length; axis++) {
            IndexRanges chunks = wantedChunks.axis(axis);
            number = number * chunks.count() + chunks.countBefore(place(cells, axis));
        }
        return number;
    }

    Optional<Extent> wantedChunk(long number) {
        long entry = 0;
        long rest = number;
        for (int axis = origin.length - 1; axis >= 0; axis--) {
            IndexRanges chunks = wantedChunks.axis(axis);
            entry += chunks.position(rest % chunks.count()) * strides[axis];
            rest /= chunks.count();
        }
        return chunkAt(entry);
    }

    /** The inner chunk that holds {@code cells}, unless it is absent. */
    Optional<Extent> innerChunk(Selection cells) {
        long entry = 0;
        for (int axis = 0; axis < origin.length; axis++) {
            entry += place(cells, axis) * strides[axis];
        }
        return chunkAt(entry);
    }

    /** The most bytes that any inner chunk is stored in. */
    long largestChunk() {
        return largestChunk;
    }

    /** True for the first caller that offers to fetch this group of inner chunks. */
    synchronized boolean claim(int group) {
        boolean free = !claimed.get(group);
        claimed.set(group);
        return free;
    }

    boolean exists() {
        return index.byteSize() > 0;
    }

    private long place(Selection cells, int axis) {
        return (cells.axis(axis).first() - origin[axis]) / chain.inner().length(axis);
    }

    private Optional<Extent> chunkAt(long entry) {
        long offset = exists() ? index.get(ValueLayout.JAVA_LONG, entry) : ABSENT;
        return offset == ABSENT
                ? Optional.empty()
                : Optional.of(contents.slice(offset, index.get(ValueLayout.JAVA_LONG, lengthAt(entry))));
    }
}

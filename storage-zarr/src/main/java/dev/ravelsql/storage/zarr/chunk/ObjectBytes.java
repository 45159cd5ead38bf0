package dev.ravelsql.storage.zarr.chunk;

import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.io.ByteRange;
import dev.ravelsql.io.Failures;
import dev.ravelsql.io.ObjectHandle;
import dev.ravelsql.io.Slices;
import dev.ravelsql.storage.zarr.codec.Bytes;
import dev.ravelsql.storage.zarr.codec.Decoding;
import dev.ravelsql.storage.zarr.codec.ReusedBuffer;
import dev.ravelsql.storage.zarr.metadata.ArrayMetadata;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Encoded bytes in a store. What is expected of a remote object is fetched at once and kept. A file is read as it is
 * used, into one buffer that stays in the CPU's cache.
 */
final class ObjectBytes extends Bytes {
    /** A file of about this size is read in one call, and short reads of a bigger one go through a window of it. */
    private static final long SMALL = 128 << 10;

    private static final long FIRST_READ = 4 << 10;

    private final Extent.Stored extent;
    private final long decodedSize;
    private final NavigableMap<Long, MemorySegment> fetched = new TreeMap<>();
    private final ReusedBuffer window;
    private IndexRanges expected = IndexRanges.EMPTY;
    private long size;

    /** The bytes used last, which the next read most likely wants too. */
    private MemorySegment current = MemorySegment.NULL;

    private long currentOffset;

    /** The first read has found no object. It unwinds the codecs that were waiting for a header. */
    static final class Absent extends RuntimeException {
        private static final long serialVersionUID = 1;

        Absent() {
            super(null, null, false, false);
        }
    }

    ObjectBytes(Extent.Stored extent, long decodedSize, Decoding decoding) {
        super(decoding);
        this.extent = extent;
        this.decodedSize = decodedSize;
        this.size = extent.length();
        this.window = new ReusedBuffer(decoding);
    }

    @Override
    public void expect(IndexRanges ranges) {
        expected = ranges;
        if (!extent.remote()) {
            if (fetched.isEmpty()) {
                fetchPrefix(decodedSize <= SMALL ? SMALL + FIRST_READ : FIRST_READ);
            }
        } else if (size == Extent.Stored.WHOLE_OBJECT && ranges.rangeCount() == 1 && ranges.first() == 0) {
            fetchPrefix(ranges.end(0));
        } else {
            fetchMissing(size == Extent.Stored.WHOLE_OBJECT ? ranges : ranges.within(0, size));
        }
    }

    private void fetchPrefix(long length) {
        ObjectHandle handle = extent.handle();
        Optional<Buffer> prefix;
        if (size != Extent.Stored.WHOLE_OBJECT) {
            prefix = handle.read(new ByteRange(extent.offset(), Math.min(length, size)));
        } else if (length > ArrayMetadata.MAX_CHUNK_BYTES) {
            prefix = handle.readAll(ArrayMetadata.MAX_CHUNK_BYTES);
        } else {
            prefix = handle.readPrefix(length);
        }
        Buffer buffer = prefix.orElseThrow(Absent::new);
        decoding.onClose(buffer::close);
        found(0, buffer.segment());
    }

    private void fetchMissing(IndexRanges ranges) {
        List<ByteRange> missing = new ArrayList<>();
        for (int i = 0; i < ranges.rangeCount(); i++) {
            if (!find(ranges.start(i), ranges.length(i))) {
                missing.add(new ByteRange(extent.offset() + ranges.start(i), ranges.length(i)));
            }
        }
        if (!missing.isEmpty()) {
            Slices slices = extent.handle().readRanges(missing).orElseThrow(Absent::new);
            decoding.onClose(slices::close);
            for (int i = 0; i < missing.size(); i++) {
                found(missing.get(i).offset() - extent.offset(), slices.get(i));
            }
        }
    }

    private void found(long offset, MemorySegment bytes) {
        fetched.put(offset, bytes);
        if (size == Extent.Stored.WHOLE_OBJECT) {
            size = extent.handle().size();
        }
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void copy(long offset, long length, MemorySegment target, long targetOffset) {
        if (!find(offset, length)) {
            if (length >= SMALL / 8) {
                read(offset, target.asSlice(targetOffset, length));
                return;
            }
            // More short reads are likely to follow, but only as far as the expected bytes go on without a gap.
            IndexRanges ahead = expected.within(offset, Math.min(size, offset + SMALL));
            slide(offset, ahead.isEmpty() ? length : Math.max(length, ahead.end(0) - offset));
        }
        MemorySegment.copy(current, offset - currentOffset, target, targetOffset, length);
    }

    @Override
    public MemorySegment view(long offset, long length) {
        if (!find(offset, length)) {
            slide(offset, length);
        }
        return current.asSlice(offset - currentOffset, length);
    }

    /** Makes {@link #current} hold this range, if it has been read. */
    private boolean find(long offset, long length) {
        if (offset >= currentOffset && offset + length <= currentOffset + current.byteSize()) {
            return true;
        }
        Map.Entry<Long, MemorySegment> piece = fetched.floorEntry(offset);
        if (piece == null || offset + length > piece.getKey() + piece.getValue().byteSize()) {
            return false;
        }
        current = piece.getValue();
        currentOffset = piece.getKey();
        return true;
    }

    private void slide(long offset, long length) {
        current = MemorySegment.NULL;
        MemorySegment target = window.take(length);
        read(offset, target);
        current = target;
        currentOffset = offset;
    }

    private void read(long offset, MemorySegment target) {
        if (!extent.handle().readInto(extent.offset() + offset, target)) {
            throw Failures.changed(decoding.key());
        }
    }
}

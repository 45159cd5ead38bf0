package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.core.grid.IndexRanges;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A Blosc frame's contents. Only the blocks that are read are fetched and decoded, one at a time. */
final class BloscBytes extends Bytes {
    static final BytesCodec CODEC = new BytesCodec() {
        @Override
        public boolean decodesParts() {
            return true;
        }

        @Override
        public Bytes decode(Bytes encoded, long size, Decoding decoding) {
            return new BloscBytes(encoded, size, decoding);
        }
    };

    /** Up to this size once decoded, a second round trip costs more than the bytes that it could save. */
    private static final long SMALL_CHUNK = 512 << 10;

    private static final long USUAL_BLOCK = 256 << 10;

    /** The first read is long enough for the block table unless the blocks are smaller than this. */
    private static final long SMALL_BLOCK = 8 << 10;

    private final Bytes encoded;
    private final long expectedSize;
    private @Nullable Frame frame;

    private BloscBytes(Bytes encoded, long expectedSize, Decoding decoding) {
        super(decoding);
        this.encoded = encoded;
        this.expectedSize = expectedSize;
    }

    @Override
    public void expect(IndexRanges ranges) {
        if (frame == null && (expectedSize <= SMALL_CHUNK || touchesMostBlocks(ranges))) {
            encoded.expect(ALL);
        }
        frame().expect(ranges.within(0, size()));
    }

    /** A guess, as the header isn't read yet. */
    private boolean touchesMostBlocks(IndexRanges ranges) {
        long touched = 0;
        long next = 0;
        for (int i = 0; i < ranges.rangeCount(); i++) {
            long end = Math.ceilDiv(Math.min(ranges.end(i), expectedSize), USUAL_BLOCK);
            touched += end - Math.max(next, ranges.start(i) / USUAL_BLOCK);
            next = end;
        }
        return 4 * touched > 3 * Math.ceilDiv(expectedSize, USUAL_BLOCK);
    }

    @Override
    public long size() {
        return frame().header.decodedSize();
    }

    @Override
    public void copy(long offset, long length, MemorySegment target, long targetOffset) {
        frame().copy(offset, length, target, targetOffset);
    }

    @Override
    public boolean mayHold(long offset, long length, FloatBounds bounds) {
        return frame().mayHold(offset, length, bounds);
    }

    private Frame frame() {
        if (frame == null) {
            encoded.expect(IndexRanges.of(0, 1024 + Integer.BYTES * (expectedSize / SMALL_BLOCK)));
            frame = new Frame(BloscHeader.read(encoded, expectedSize, decoding));
        }
        return frame;
    }

    private final class Frame {
        private final BloscHeader header;

        private final int[] starts;

        /** Threads write blocks in the order that they finish, so a block ends at the next larger start. */
        private final int[] sortedStarts;

        /** For each block, how many of its leading bytes will be read. */
        private final int[] needed;

        private BloscBlock block;
        private BloscBlock spare;

        Frame(BloscHeader header) {
            this.header = header;
            block = new BloscBlock(header, decoding);
            spare = new BloscBlock(header, decoding);
            starts = new int[header.isCopied() ? 0 : header.blocks()];
            needed = new int[starts.length];
            if (starts.length > 0) {
                encoded.expect(IndexRanges.of(0, header.tableEnd()));
                MemorySegment table = encoded.view(BloscHeader.SIZE, header.tableEnd() - BloscHeader.SIZE);
                MemorySegment.copy(table, LittleEndian.INT, 0, starts, 0, starts.length);
            }
            sortedStarts = Arrays.copyOf(starts, starts.length + 1);
            sortedStarts[starts.length] = header.frameSize();
            Arrays.sort(sortedStarts, 0, starts.length);
            for (int i = 0; i < starts.length; i++) {
                if (sortedStarts[i] < header.tableEnd() || sortedStarts[i] >= sortedStarts[i + 1]) {
                    throw decoding.corrupt("its table of Blosc blocks is not valid");
                }
            }
        }

        void expect(IndexRanges ranges) {
            IndexRanges.Builder stored = new IndexRanges.Builder();
            if (header.isCopied()) {
                for (int i = 0; i < ranges.rangeCount(); i++) {
                    stored.add(BloscHeader.SIZE + ranges.start(i), BloscHeader.SIZE + ranges.end(i));
                }
            } else {
                BitSet places = new BitSet();
                long size = header.blockSize();
                for (int i = 0; i < ranges.rangeCount(); i++) {
                    for (int number = (int) (ranges.start(i) / size); number * size < ranges.end(i); number++) {
                        needed[number] = (int) Math.max(needed[number], Math.min(size, ranges.end(i) - number * size));
                        places.set(place(number));
                    }
                }
                for (int place = places.nextSetBit(0); place >= 0; place = places.nextSetBit(place + 1)) {
                    stored.add(sortedStarts[place], sortedStarts[place + 1]);
                }
            }
            encoded.expect(stored.build());
        }

        void copy(long offset, long length, MemorySegment target, long targetOffset) {
            if (header.isCopied()) {
                encoded.copy(BloscHeader.SIZE + offset, length, target, targetOffset);
                return;
            }
            long end = offset + length;
            for (long at = offset; at < end; ) {
                seek(at, end, false);
                int count = (int) (Math.min(end, block.end()) - at);
                block.copy((int) (at - block.start()), count, target, targetOffset + at - offset);
                at += count;
            }
        }

        boolean mayHold(long offset, long length, FloatBounds bounds) {
            if (header.isCopied() || header.typeSize() != bounds.width()) {
                return true;
            }
            long end = offset + length;
            for (long at = offset; at < end; ) {
                // A copy may yet want the start of the range, so a block that is left behind is kept.
                seek(at, end, true);
                int count = (int) (Math.min(end, block.end()) - at);
                if (block.mayHold((int) (at - block.start()), count, bounds)) {
                    return true;
                }
                at += count;
            }
            return false;
        }

        /** Makes the block that has this offset the current one. */
        private void seek(long offset, long readEnd, boolean keepCurrent) {
            if (block.has(offset)) {
                return;
            }
            if (spare.has(offset) || (keepCurrent && block.isDecoded())) {
                BloscBlock other = spare;
                spare = block;
                block = other;
            }
            if (!block.has(offset)) {
                decoding.context().cancellation().check();
                int number = (int) (offset / header.blockSize());
                long start = (long) number * header.blockSize();
                int length = (int) Math.min(header.size(number), Math.max(needed[number], readEnd - start));
                // The next view of the stored bytes ends the one that the spare's streams are in.
                spare.dropUnlessDecoded();
                block.open(
                        number, encoded.view(starts[number], sortedStarts[place(number) + 1] - starts[number]), length);
            }
        }

        private int place(int number) {
            return Arrays.binarySearch(sortedStarts, starts[number]);
        }
    }
}

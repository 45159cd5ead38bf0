package dev.ravelsql.connectors.files.parquet;

import static dev.ravelsql.connectors.files.DamagedFileException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.internal.thrift.PageHeaderReader;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.CompressionCodec;
import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.io.ByteRange;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The pages of one column chunk, in order. The chunk is seen through a window, so it may be larger than memory. */
final class Pages implements AutoCloseable {
    private static final long SMALLEST_WINDOW = 64 << 10;
    private static final long LARGEST_WINDOW = 8 << 20;

    private final Extent chunk;
    private final long windowSize;
    private final OpenFile file;
    private long position;

    /** The bytes from {@link #position} on that have been fetched. */
    private MemorySegment window;

    private @Nullable Buffer owned;

    /** Where a chunk lies, and how it is compressed. */
    record Extent(long start, long length, long uncompressedLength, CompressionCodec codec) {
        static Extent of(ColumnMetaData chunk) {
            Long dictionary = chunk.dictionaryPageOffset();
            // Some writers give 0 for a dictionary that is not there.
            long start = dictionary != null && dictionary > 0
                    ? Math.min(dictionary, chunk.dataPageOffset())
                    : chunk.dataPageOffset();
            long length = chunk.totalCompressedSize();
            require(start >= 0 && length >= 0 && start + length >= 0, "a column lies outside it");
            return new Extent(start, length, chunk.totalUncompressedSize(), chunk.codec());
        }
    }

    static long windowSize(MemoryAccount memory, int columns) {
        return Math.clamp(memory.limit() / 64 / columns, SMALLEST_WINDOW, LARGEST_WINDOW);
    }

    Pages(Extent chunk, MemorySegment firstWindow, long windowSize, OpenFile file) {
        this.chunk = chunk;
        this.window = firstWindow;
        this.windowSize = windowSize;
        this.file = file;
    }

    PageHeader nextHeader() throws IOException {
        while (true) {
            BoundedThriftReader thrift =
                    new BoundedThriftReader(window.asSlice(0, Math.min(window.byteSize(), Integer.MAX_VALUE)));
            try {
                PageHeader header = PageHeaderReader.read(thrift);
                take(thrift.getBytesRead());
                return header;
            } catch (EOFException e) {
                require(
                        window.byteSize() < Math.min(chunk.length() - position, 2 * LARGEST_WINDOW),
                        "a column ends too soon");
                fetch(Math.min(2 * window.byteSize() + 1, chunk.length() - position));
            }
        }
    }

    /** The uncompressed body of the page whose header came last. */
    MemorySegment body(PageHeader header, Scratch target) throws IOException {
        require(header.uncompressedPageSize() <= chunk.uncompressedLength(), "a page is larger than its column");
        MemorySegment stored = take(header.compressedPageSize());
        if (header.crc() != null) {
            CRC32 checksum = new CRC32();
            checksum.update(stored.asByteBuffer());
            require((int) checksum.getValue() == header.crc(), "a page fails its checksum");
        }
        MemorySegment body = target.allocate(header.uncompressedPageSize());
        DataPageHeaderV2 second = header.dataPageHeaderV2();
        long levels =
                second == null ? 0 : (long) second.definitionLevelsByteLength() + second.repetitionLevelsByteLength();
        MemorySegment.copy(stored, 0, body, 0, levels);
        if (levels < body.byteSize()) {
            CompressionCodec codec =
                    second == null || second.isCompressed() ? chunk.codec() : CompressionCodec.UNCOMPRESSED;
            long size = decompress(codec, stored.asSlice(levels), body.asSlice(levels));
            require(levels + size == body.byteSize(), "a page has the wrong size");
        }
        file.context().counters().addDecoded(body.byteSize());
        return body;
    }

    private long decompress(CompressionCodec codec, MemorySegment stored, MemorySegment target) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> {
                target.copyFrom(stored);
                yield stored.byteSize();
            }
            case SNAPPY -> SnappyDecompressor.create().decompress(stored, target);
            case ZSTD -> ZstdDecompressor.create().decompress(stored, target);
            case LZ4_RAW -> Lz4Decompressor.create().decompress(stored, target);
            case GZIP -> gunzip(stored, target.asByteBuffer());
            case LZO, BROTLI, LZ4 ->
                throw file.failure(
                        ErrorCode.NOT_SUPPORTED,
                        "it is compressed with " + codec + ", and Ravel reads SNAPPY, ZSTD, GZIP and LZ4_RAW");
        };
    }

    private static long gunzip(MemorySegment stored, ByteBuffer target) throws IOException {
        try (InputStream bytes = new GZIPInputStream(new ByteArrayInputStream(stored.toArray(JAVA_BYTE)));
                ReadableByteChannel channel = Channels.newChannel(bytes)) {
            while (target.hasRemaining()) {
                require(channel.read(target) >= 0, "a page has the wrong size");
            }
            // Reaching the end is what checks the checksum.
            return bytes.read() < 0 ? target.position() : -1;
        }
    }

    private MemorySegment take(long length) {
        if (length > window.byteSize()) {
            fetch(length);
        }
        MemorySegment taken = window.asSlice(0, length);
        window = window.asSlice(length);
        position += length;
        return taken;
    }

    private void fetch(long atLeast) {
        long left = chunk.length() - position;
        require(atLeast <= left, "a column ends too soon");
        close();
        owned = file.read(new ByteRange(chunk.start() + position, Math.min(left, Math.max(atLeast, windowSize))));
        window = owned.segment();
    }

    @Override
    public void close() {
        if (owned != null) {
            owned.close();
        }
        window = MemorySegment.NULL;
    }
}

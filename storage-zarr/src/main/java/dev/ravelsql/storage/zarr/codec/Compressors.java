package dev.ravelsql.storage.zarr.codec;

import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.lang.foreign.MemorySegment;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** The compressors that decode a whole chunk at a time. */
final class Compressors {
    private static final int LZ4_BEST_RATIO = 255;

    static final BytesCodec.Whole GZIP = new StreamCodec("gzip", (in, _, _) -> new GZIPInputStream(in, 1 << 15));
    static final BytesCodec.Whole BZ2 = new StreamCodec("bz2", (in, _, _) -> new BZip2CompressorInputStream(in, true));
    static final BytesCodec.Whole ZLIB =
            direct(Compression.ZLIB, new StreamCodec("zlib", (in, _, _) -> new InflaterInputStream(in)));
    static final BytesCodec.Whole ZSTD =
            direct(Compression.ZSTD, new StreamCodec("zstd", (in, _, _) -> new ZstdInputStream(in)));

    /** A raw block, after the size of its output. */
    static final BytesCodec.Whole LZ4 = (encoded, size, decoding) -> {
        long stated = encoded.byteSize() < Integer.BYTES ? -1 : encoded.get(LittleEndian.INT, 0);
        if (stated < 0 || stated > LZ4_BEST_RATIO * encoded.byteSize()) {
            throw decoding.corrupt("its lz4 header is not valid");
        }
        decoding.checkSize(stated, size);
        return decompress(Compression.LZ4, encoded.asSlice(Integer.BYTES), stated, decoding);
    };

    private Compressors() {}

    /** Only output of an unknown size, such as strings, has to go through the heap. */
    private static BytesCodec.Whole direct(Compression compression, StreamCodec ofUnknownSize) {
        return (encoded, size, decoding) -> size == BytesCodec.UNKNOWN_SIZE
                ? ofUnknownSize.decodeWhole(encoded, size, decoding)
                : decompress(compression, encoded, size, decoding);
    }

    private static MemorySegment decompress(
            Compression compression, MemorySegment encoded, long size, Decoding decoding) {
        MemorySegment decoded = decoding.allocate(size).segment();
        compression.decompress(encoded, decoded, Math.toIntExact(size), decoding);
        return decoded;
    }
}

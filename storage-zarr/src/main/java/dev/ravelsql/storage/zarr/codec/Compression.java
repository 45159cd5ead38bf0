package dev.ravelsql.storage.zarr.codec;

import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.deflate.DeflateDecompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import java.util.zip.Adler32;

/** The formats that decompress from one segment straight into another of known size, in the order of Blosc's codes. */
enum Compression {
    BLOSCLZ,
    LZ4,
    SNAPPY,
    ZLIB,
    ZSTD;

    private static final int ZLIB_HEADER = 2;

    /** Fills at least the first {@code needed} bytes of {@code target}, which has the size of the whole output. */
    void decompress(MemorySegment source, MemorySegment target, int needed, Decoding decoding) {
        boolean sound = source.byteSize() > 0
                && switch (this) {
                    case BLOSCLZ -> BloscLz.decompress(source, target, needed);
                    case LZ4 -> Lz4.decompress(source, target, needed);
                    case SNAPPY -> fills(SnappyDecompressor.create(), source, target);
                    case ZLIB -> inflates(source, target);
                    case ZSTD -> fills(ZstdDecompressor.create(), source, target);
                };
        if (!sound) {
            throw decoding.corrupt("its " + name().toLowerCase(Locale.ROOT) + " data does not decompress to the "
                    + target.byteSize() + " bytes expected");
        }
        decoding.context().counters().addDecoded(this == LZ4 || this == BLOSCLZ ? needed : target.byteSize());
    }

    private static boolean fills(Decompressor decompressor, MemorySegment source, MemorySegment target) {
        try {
            return decompressor.decompress(source, target) == target.byteSize();
        } catch (RuntimeException _) {
            // Its native and Java decoders report bad input with several unrelated exceptions.
            return false;
        }
    }

    /** The decompressor takes bare deflate data, so the wrapper of RFC 1950 is checked here. */
    private static boolean inflates(MemorySegment source, MemorySegment target) {
        long trailer = source.byteSize() - Integer.BYTES;
        if (trailer <= ZLIB_HEADER) {
            return false;
        }
        int header = LittleEndian.unsignedByte(source, 0) << 8 | LittleEndian.unsignedByte(source, 1);
        boolean deflateWithNoDictionary = (header & 0x0f20) == 0x0800 && header % 31 == 0;
        if (!deflateWithNoDictionary
                || !fills(DeflateDecompressor.create(), source.asSlice(ZLIB_HEADER, trailer - ZLIB_HEADER), target)) {
            return false;
        }
        Adler32 checksum = new Adler32();
        checksum.update(target.asByteBuffer());
        return (int) checksum.getValue() == Integer.reverseBytes(source.get(LittleEndian.INT, trailer));
    }
}

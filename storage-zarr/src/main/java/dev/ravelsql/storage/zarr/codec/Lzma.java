package dev.ravelsql.storage.zarr.codec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.ByteSize;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.tukaani.xz.ARM64Options;
import org.tukaani.xz.ARMOptions;
import org.tukaani.xz.ARMThumbOptions;
import org.tukaani.xz.DeltaOptions;
import org.tukaani.xz.FilterOptions;
import org.tukaani.xz.IA64Options;
import org.tukaani.xz.LZMA2InputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAInputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.PowerPCOptions;
import org.tukaani.xz.RISCVOptions;
import org.tukaani.xz.SPARCOptions;
import org.tukaani.xz.X86Options;
import org.tukaani.xz.XZInputStream;

/** The three formats of Python's {@code lzma} module, with liblzma's numbers for formats and filters. */
final class Lzma {
    private static final int FORMAT_XZ = 1;
    private static final int FORMAT_ALONE = 2;
    private static final int FORMAT_RAW = 3;
    private static final long FILTER_LZMA1 = 0x4000000000000001L;
    private static final int FILTER_LZMA2 = 0x21;
    private static final int MOST_FILTERS = 4;

    /** Dictionaries are on the heap. The strongest preset's takes 64 MiB. */
    private static final long LARGEST_DICTIONARY =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 4);

    private Lzma() {}

    static BytesCodec of(Configuration configuration) {
        JsonNode filters = configuration.get("filters");
        return new StreamCodec(
                "lzma",
                switch (configuration.get("format").asInt(FORMAT_XZ)) {
                    case FORMAT_XZ -> (in, _, decoding) -> new Xz(in, decoding);
                    case FORMAT_ALONE -> Lzma::alone;
                    case FORMAT_RAW -> {
                        if (!filters.isArray() || filters.isEmpty() || filters.size() > MOST_FILTERS) {
                            throw configuration.invalid("filters");
                        }
                        yield (in, size, decoding) -> raw(in, filters, size, decoding);
                    }
                    default -> throw configuration.invalid("format");
                });
    }

    private static InputStream alone(InputStream in, long size, Decoding decoding) throws IOException {
        DataInputStream header = new DataInputStream(in);
        byte properties = header.readByte();
        long dictionary = Integer.toUnsignedLong(Integer.reverseBytes(header.readInt()));
        long statedSize = Long.reverseBytes(header.readLong());
        return new LZMAInputStream(in, statedSize, properties, dictionary(dictionary, size, decoding));
    }

    private static InputStream raw(InputStream encoded, JsonNode filters, long size, Decoding decoding)
            throws IOException {
        InputStream in = encoded;
        for (int i = filters.size() - 1; i >= 0; i--) {
            JsonNode filter = filters.get(i);
            long id = filter.path("id").asLong();
            if (id != FILTER_LZMA1 && id != FILTER_LZMA2) {
                in = simpleFilter(filter).getInputStream(in);
                continue;
            }
            // The preset's high bit asks the encoder to try harder, which changes nothing here.
            LZMA2Options preset =
                    new LZMA2Options(filter.path("preset").asInt(LZMA2Options.PRESET_DEFAULT) & Integer.MAX_VALUE);
            int dictionary = dictionary(filter.path("dict_size").asLong(preset.getDictSize()), size, decoding);
            in = id == FILTER_LZMA2
                    ? new LZMA2InputStream(in, dictionary)
                    : new LZMAInputStream(
                            in,
                            -1,
                            filter.path("lc").asInt(preset.getLc()),
                            filter.path("lp").asInt(preset.getLp()),
                            filter.path("pb").asInt(preset.getPb()),
                            dictionary,
                            null);
        }
        return in;
    }

    private static FilterOptions simpleFilter(JsonNode filter) throws IOException {
        if (filter.path("start_offset").asLong() != 0) {
            throw new IOException("a start offset is not supported");
        }
        return switch (filter.path("id").asInt()) {
            case 3 -> new DeltaOptions(filter.path("dist").asInt(1));
            case 4 -> new X86Options();
            case 5 -> new PowerPCOptions();
            case 6 -> new IA64Options();
            case 7 -> new ARMOptions();
            case 8 -> new ARMThumbOptions();
            case 9 -> new SPARCOptions();
            case 10 -> new ARM64Options();
            case 11 -> new RISCVOptions();
            default -> throw new IOException("unknown filter " + filter.path("id"));
        };
    }

    /** No match reaches back further than the output is long. */
    private static int dictionary(long stated, long size, Decoding decoding) {
        long needed = size == BytesCodec.UNKNOWN_SIZE ? stated : Math.min(stated, size);
        if (needed > LARGEST_DICTIONARY) {
            throw tooBig(decoding);
        }
        return (int) Math.max(needed, LZMA2InputStream.DICT_SIZE_MIN);
    }

    private static RavelException tooBig(Decoding decoding) {
        return decoding.tooBig("its LZMA dictionary needs more than " + ByteSize.format(LARGEST_DICTIONARY)
                + " (the limit is 128 MiB, or a quarter of the Java heap)");
    }

    /** An xz stream states a dictionary for each block, so the limit can be met at any read. */
    private static final class Xz extends XZInputStream {
        private final Decoding decoding;

        Xz(InputStream in, Decoding decoding) throws IOException {
            super(in, (int) (LARGEST_DICTIONARY >> 10));
            this.decoding = decoding;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            try {
                return super.read(target, offset, length);
            } catch (MemoryLimitException _) {
                throw tooBig(decoding);
            }
        }
    }
}

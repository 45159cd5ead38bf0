package dev.ravelsql.storage.zarr.codec;

import com.bc.zarr.Compressor;
import com.bc.zarr.CompressorFactory;
import com.scalableminds.bloscjava.Blosc;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** {@code SET codecs = 'library'}: whole chunks, through the heap and two optional libraries. */
final class LibraryCodecs {
    static final BytesCodec.Whole BLOSC = (frame, size, decoding) -> {
        // The C library trusts the header's sizes.
        BloscHeader header = BloscHeader.read(Bytes.of(frame, decoding), size, decoding);
        return decode("blosc", frame.asSlice(0, header.frameSize()), header.decodedSize(), decoding);
    };

    static final BytesCodec.Whole ZLIB = (encoded, size, decoding) -> decode("zlib", encoded, size, decoding);

    private LibraryCodecs() {}

    private static MemorySegment decode(String codec, MemorySegment encoded, long size, Decoding decoding) {
        StreamCodec.Output output = new StreamCodec.Output(size, decoding);
        try {
            if (codec.equals("blosc") && BloscJni.decodes(encoded)) {
                output.write(Blosc.decompress(encoded.toArray(ValueLayout.JAVA_BYTE)));
            } else {
                JZarr.decode(codec, encoded, output);
            }
        } catch (LinkageError e) {
            throw new RavelException(
                    ErrorCode.NOT_SUPPORTED,
                    "SET codecs = 'library' needs dev.zarr:jzarr and com.scalableminds:blosc-java on the class path."
                            + " Where blosc-java has no native build it also needs org.lasersonlab:jblosc, JNA 5"
                            + " and the system's libblosc. SET codecs = 'block' needs none of them.",
                    e);
        } catch (RavelException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw decoding.corrupt("its " + codec + " data does not decompress", e);
        }
        return output.finish();
    }

    private static final class BloscJni {
        private static final int SNAPPY = 2;
        private static final boolean LOADS = loads();

        /** Its build leaves Snappy out. */
        static boolean decodes(MemorySegment frame) {
            return LOADS && LittleEndian.unsignedByte(frame, 2) >> 5 != SNAPPY;
        }

        private static boolean loads() {
            try {
                return Blosc.compress(new byte[1], 1).length > 0;
            } catch (LinkageError _) {
                return false;
            }
        }
    }

    /** Apart, so that nothing loads JZarr until it is asked for. */
    private static final class JZarr {
        static void decode(String codec, MemorySegment encoded, StreamCodec.Output output) throws IOException {
            Compressor compressor = CompressorFactory.create(codec);
            compressor.uncompress(new StreamCodec.Input(encoded), output);
        }
    }
}

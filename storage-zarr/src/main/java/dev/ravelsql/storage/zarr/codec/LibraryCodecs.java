package dev.ravelsql.storage.zarr.codec;

import com.bc.zarr.CompressorFactory;
import com.scalableminds.bloscjava.Blosc;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import org.blosc.JBlosc;

/** {@code SET codecs = 'library'}: whole chunks, through the heap and optional libraries. */
final class LibraryCodecs {
    static final BytesCodec.Whole BLOSC = (frame, size, decoding) -> {
        // The C library trusts the header's sizes.
        BloscHeader header = BloscHeader.read(Bytes.of(frame, decoding), size, decoding);
        return decode("Blosc", header.decodedSize(), decoding, output -> {
            byte[] encoded = frame.asSlice(0, header.frameSize()).toArray(ValueLayout.JAVA_BYTE);
            // Blosc-JNI's build leaves Snappy out.
            boolean jni = BloscJni.LOADS && (header.isCopied() || header.compression() != Compression.SNAPPY);
            output.write(jni ? Blosc.decompress(encoded) : throughSystemLibrary(encoded, header.decodedSize()));
        });
    };

    static final BytesCodec.Whole ZLIB = (encoded, size, decoding) -> decode(
            "zlib",
            size,
            decoding,
            output -> CompressorFactory.create("zlib").uncompress(new StreamCodec.Input(encoded), output));

    private interface Library {
        void decode(StreamCodec.Output output) throws IOException;
    }

    private LibraryCodecs() {}

    private static MemorySegment decode(String codec, long size, Decoding decoding, Library library) {
        StreamCodec.Output output = new StreamCodec.Output(size, decoding);
        try {
            library.decode(output);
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

    /** The call that JZarr's Blosc codec makes. That codec drops the result, and so reads a damaged chunk as zeros. */
    private static byte[] throughSystemLibrary(byte[] frame, int size) throws IOException {
        byte[] decoded = new byte[size];
        int result = JBlosc.decompressCtx(ByteBuffer.wrap(frame), ByteBuffer.wrap(decoded), size, 1);
        if (result != size) {
            throw new IOException("libblosc answered " + result);
        }
        return decoded;
    }

    private static final class BloscJni {
        static final boolean LOADS = loads();

        private static boolean loads() {
            try {
                return Blosc.compress(new byte[1], 1).length > 0;
            } catch (LinkageError _) {
                return false;
            }
        }
    }
}

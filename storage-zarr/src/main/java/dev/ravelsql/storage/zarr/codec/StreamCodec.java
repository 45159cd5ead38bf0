package dev.ravelsql.storage.zarr.codec;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.storage.zarr.metadata.ArrayMetadata;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;

/** A compressor whose library decodes a stream. */
record StreamCodec(String name, Opener opener) implements BytesCodec.Whole {
    private static final int STEP = 1 << 15;

    interface Opener {
        /** The size is that of the output, or {@link BytesCodec#UNKNOWN_SIZE}. */
        InputStream open(InputStream encoded, long size, Decoding decoding) throws IOException;
    }

    @Override
    public MemorySegment decodeWhole(MemorySegment encoded, long size, Decoding decoding) {
        Output output = new Output(size, decoding);
        try (InputStream decoded = opener.open(new Input(encoded), size, decoding)) {
            decoded.transferTo(output);
        } catch (RavelException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw decoding.corrupt("its " + name + " data does not decompress", e);
        }
        return output.finish();
    }

    /** Reads a segment. */
    static final class Input extends InputStream {
        private final ByteBuffer bytes;

        Input(MemorySegment segment) {
            bytes = segment.asByteBuffer();
        }

        @Override
        public int read() {
            return bytes.hasRemaining() ? Byte.toUnsignedInt(bytes.get()) : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = Math.min(length, bytes.remaining());
            bytes.get(target, offset, count);
            return count == 0 && length > 0 ? -1 : count;
        }

        @Override
        public int available() {
            return bytes.remaining();
        }
    }

    /** Collects decoded bytes off the heap, and refuses more than are expected. */
    static final class Output extends OutputStream {
        private final long size;
        private final Decoding decoding;
        private Buffer buffer;
        private long written;

        Output(long size, Decoding decoding) {
            this.size = size;
            this.decoding = decoding;
            this.buffer = decoding.allocate(size == UNKNOWN_SIZE ? STEP : size);
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] source, int offset, int length) {
            decoding.context().cancellation().check();
            if (length > buffer.segment().byteSize() - written) {
                if (size != UNKNOWN_SIZE) {
                    throw decoding.corrupt("it holds more than the " + size + " bytes expected");
                }
                decoding.checkSize(written + length, UNKNOWN_SIZE);
                Buffer bigger = decoding.allocate(Math.min(2 * (written + length), ArrayMetadata.MAX_CHUNK_BYTES));
                MemorySegment.copy(buffer.segment(), 0, bigger.segment(), 0, written);
                buffer.close();
                buffer = bigger;
            }
            MemorySegment.copy(source, offset, buffer.segment(), ValueLayout.JAVA_BYTE, written, length);
            written += length;
        }

        MemorySegment finish() {
            decoding.context().counters().addDecoded(written);
            return buffer.segment().asSlice(0, written);
        }
    }
}

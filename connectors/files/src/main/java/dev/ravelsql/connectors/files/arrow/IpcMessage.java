package dev.ravelsql.connectors.files.arrow;

import static dev.ravelsql.connectors.files.DamagedFileException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import com.google.flatbuffers.Table;
import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.io.ByteRange;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.apache.arrow.flatbuf.Message;

/** A message's metadata, and where its body lies. */
record IpcMessage(Message metadata, long bodyStart) {
    private static final int CONTINUATION = -1;
    private static final long LARGEST_METADATA = 64 << 20;
    private static final long USUAL_METADATA = 4 << 10;

    /** Empty at the mark that ends a stream. */
    static Optional<IpcMessage> read(OpenFile file, long at) {
        require(at >= 0 && at + Integer.BYTES <= file.size(), "a message lies outside it");
        try (Buffer first = file.read(new ByteRange(at, Math.min(USUAL_METADATA, file.size() - at)))) {
            MemorySegment start = first.segment();
            // Before Arrow 0.15, the length came alone.
            int prefix = start.get(JAVA_INT_UNALIGNED, 0) == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES;
            int length = start.get(JAVA_INT_UNALIGNED, prefix - Integer.BYTES);
            if (length == 0) {
                return Optional.empty();
            }
            ByteBuffer bytes = length <= start.byteSize() - prefix
                    ? onHeap(start.asSlice(prefix, length))
                    : metadata(file, at + prefix, length);
            IpcMessage message = new IpcMessage(Message.getRootAsMessage(bytes), at + prefix + length);
            long body = message.metadata.bodyLength();
            require(body >= 0 && body <= file.size() - message.bodyStart, "a message runs past its end");
            return Optional.of(message);
        }
    }

    static ByteBuffer metadata(OpenFile file, long at, int length) {
        require(at >= 0 && length > 0 && length <= LARGEST_METADATA, "its metadata has an impossible length");
        try (Buffer bytes = file.read(new ByteRange(at, length))) {
            return onHeap(bytes.segment());
        }
    }

    private static ByteBuffer onHeap(MemorySegment bytes) {
        return ByteBuffer.wrap(bytes.toArray(JAVA_BYTE)).order(ByteOrder.LITTLE_ENDIAN);
    }

    <T extends Table> T header(byte kind, T empty) {
        require(metadata.headerType() == kind && metadata.header(empty) != null, "a message is out of place");
        return empty;
    }

    long end() {
        return bodyStart + metadata.bodyLength();
    }
}

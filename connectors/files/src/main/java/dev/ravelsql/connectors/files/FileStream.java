package dev.ravelsql.connectors.files;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.io.ByteRange;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A file read in order, in ranges that grow, so that a look at its start is cheap and a pass takes few requests. */
final class FileStream extends InputStream {
    private static final long FIRST_RANGE = 64 << 10;
    private static final long LARGEST_RANGE = 4 << 20;

    private final OpenFile file;
    private long position;
    private long rangeSize = FIRST_RANGE;
    private @Nullable Buffer range;
    private long used;

    FileStream(OpenFile file, long position) {
        this.file = file;
        this.position = position;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        file.context().cancellation().check();
        if (position >= file.size()) {
            return length == 0 ? 0 : -1;
        }
        if (range == null || used == range.segment().byteSize()) {
            close();
            range = file.read(new ByteRange(position, Math.min(rangeSize, file.size() - position)));
            rangeSize = Math.min(LARGEST_RANGE, 4 * rangeSize);
            used = 0;
        }
        int count = (int) Math.min(length, range.segment().byteSize() - used);
        MemorySegment.copy(range.segment(), JAVA_BYTE, used, target, offset, count);
        used += count;
        position += count;
        return count;
    }

    /** Gzip asks this to learn whether another member follows. */
    @Override
    public int available() {
        return Math.clamp(file.size() - position, 0, Integer.MAX_VALUE);
    }

    @Override
    public void close() {
        if (range != null) {
            range.close();
        }
        range = null;
    }
}

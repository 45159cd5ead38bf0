package dev.ravelsql.io.http;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.ByteSize;
import dev.ravelsql.io.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A copy of an object whose server ignores {@code Range}. It is on disk because the query budgeted memory only for
 * its ranges. Queries may share it, so it is not a channel, which one thread's interrupt would close for all.
 */
final class Spool implements AutoCloseable {
    private static final long LARGEST = 16L << 30;
    private static final int STEP = 64 << 10;

    private final RandomAccessFile file;
    private final Validators validators;

    private Spool(RandomAccessFile file, Validators validators) {
        this.file = file;
        this.validators = validators;
    }

    static Spool download(Response response, String name) throws IOException {
        WholeBody.requireWhole(response);
        if (response.length().orElse(0) > LARGEST) {
            throw tooLarge(name);
        }
        Path path = Files.createTempFile("ravel-", ".spool");
        RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw");
        // Unlinked while open, it vanishes however the process ends. Windows does not allow that.
        if (!path.toFile().delete()) {
            path.toFile().deleteOnExit();
        }
        try (InputStream body = response.decoded()) {
            byte[] step = new byte[STEP];
            long size = 0;
            for (int count = body.read(step); count >= 0; count = body.read(step)) {
                size += count;
                if (size > LARGEST) {
                    throw tooLarge(name);
                }
                file.write(step, 0, count);
            }
            if (size == 0) {
                throw WholeBody.empty();
            }
            return new Spool(file, Validators.of(response, size));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static RavelException tooLarge(String name) {
        return Failures.of(
                ErrorCode.LIMIT_EXCEEDED,
                name,
                "the server does not send ranges, and it is too large to download (over " + ByteSize.format(LARGEST)
                        + ")");
    }

    Validators validators() {
        return validators;
    }

    synchronized void read(String name, long offset, MemorySegment target) {
        byte[] step = new byte[(int) Math.min(STEP, target.byteSize())];
        try {
            file.seek(offset);
            for (long done = 0; done < target.byteSize(); done += STEP) {
                int count = (int) Math.min(STEP, target.byteSize() - done);
                file.readFully(step, 0, count);
                MemorySegment.copy(step, 0, target, JAVA_BYTE, done, count);
            }
        } catch (IOException e) {
            throw Failures.of(ErrorCode.IO_ERROR, name, "its temporary copy failed (" + e.getMessage() + ")");
        }
    }

    @Override
    public synchronized void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new RavelException(ErrorCode.IO_ERROR, "Cannot close a temporary file: " + e.getMessage(), e);
        }
    }
}

package dev.ravelsql.exec.spill;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.type.Layout;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** One query's temporary files. Closing it removes whatever is left, so a failed or cancelled query leaves none. */
public final class SpillSpace implements AutoCloseable {
    private final Path folder;
    private final MemoryAccount memory;
    private final Set<SpillFile> open = ConcurrentHashMap.newKeySet();
    private final LongAdder bytesWritten = new LongAdder();

    public SpillSpace(Path folder, MemoryAccount memory) {
        this.folder = folder;
        this.memory = memory;
    }

    public SpillFile create(List<Layout> layouts) {
        try {
            // Readable by its owner alone. On Unix it is unlinked at once, so not even a killed process leaves it.
            Path path = Files.createTempFile(Files.createDirectories(folder), "ravel-", ".spill");
            FileChannel channel = FileChannel.open(
                    path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
            SpillFile file = new SpillFile(this, channel, layouts, memory);
            open.add(file);
            return file;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public long bytesWritten() {
        return bytesWritten.sum();
    }

    void wrote(long bytes) {
        bytesWritten.add(bytes);
    }

    void forget(SpillFile file) {
        open.remove(file);
    }

    RavelException failure(IOException cause) {
        return new RavelException(
                ErrorCode.IO_ERROR,
                "The query does not fit in memory_limit, and spilling to %s failed: %s. Free some space, or SET temp_directory."
                        .formatted(
                                folder,
                                Objects.requireNonNullElse(
                                        cause.getMessage(), cause.getClass().getSimpleName())),
                cause);
    }

    @Override
    public void close() {
        List.copyOf(open).forEach(SpillFile::close);
    }
}

package dev.ravelsql.engine.statement;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.spi.ReadContext;
import dev.ravelsql.engine.catalog.StatementCatalog;
import dev.ravelsql.exec.Execution;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * All that one statement borrows: memory, sources and a running plan. They are touched only under the lock, and given
 * back when the rows run out, on a failure, or on close, whichever comes first.
 */
public final class Scope implements AutoCloseable {
    private final ReentrantLock lock = new ReentrantLock();
    private final Settings settings;
    private final ReadContext context;
    private final StatementCatalog catalog;
    private final Consumer<Scope> onRelease;
    private @Nullable Execution execution;
    private boolean released;
    private volatile @Nullable RavelException failure;
    private volatile boolean closed;
    private volatile boolean disturbed;

    Scope(Settings settings, ReadContext context, StatementCatalog catalog, Consumer<Scope> onRelease) {
        this.settings = settings;
        this.context = context;
        this.catalog = catalog;
        this.onRelease = onRelease;
    }

    Settings settings() {
        return settings;
    }

    public ReadContext context() {
        return context;
    }

    public StatementCatalog catalog() {
        return catalog;
    }

    /** Does some of the statement's work. If it fails, the statement is over, and later reads fail the same way. */
    public <T> T run(Supplier<T> work) {
        lock.lock();
        try {
            checkReadable();
            return work.get();
        } catch (RuntimeException | Error e) {
            RavelException error = closed ? closedError() : Failures.translate(e);
            failure = error;
            disturbed = true;
            release();
            throw error;
        } finally {
            lock.unlock();
        }
    }

    /** Makes a running plan the source of this statement's rows. */
    void adopt(Execution rows) {
        execution = rows;
    }

    /** Computes the next batch, and gives the copy that {@code copier} makes of it while it is valid. */
    public <T> Optional<T> next(Function<Batch, T> copier) {
        return run(() -> {
            Batch batch = execution == null ? null : execution.next();
            if (batch == null) {
                release();
                return Optional.empty();
            }
            return Optional.of(copier.apply(batch));
        });
    }

    /** Called for every row, so it reads one flag. */
    public void checkReadable() {
        if (!disturbed) {
            return;
        }
        if (closed) {
            throw closedError();
        }
        RavelException earlier = failure;
        if (earlier != null) {
            throw earlier;
        }
        context.cancellation().check();
    }

    public void cancel() {
        disturbed = true;
        context.cancellation().cancel();
    }

    /** The half of closing that does not wait. */
    void stop() {
        closed = true;
        cancel();
    }

    @Override
    public void close() {
        stop();
        release();
    }

    void release() {
        lock.lock();
        try {
            if (!released) {
                released = true;
                giveBack();
            }
        } finally {
            lock.unlock();
        }
    }

    /** The plan's threads must stop before the sources that they read close, and before their memory is freed. */
    private void giveBack() {
        Execution running = execution;
        execution = null;
        try (MemoryAccount _ = context.memory();
                StatementCatalog _ = catalog) {
            if (running != null) {
                running.close();
            }
        } finally {
            onRelease.accept(this);
        }
    }

    private static RavelException closedError() {
        return new RavelException(ErrorCode.CLOSED, "The result is closed, or its engine is.");
    }
}

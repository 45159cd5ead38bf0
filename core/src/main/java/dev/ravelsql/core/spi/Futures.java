package dev.ravelsql.core.spi;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Waiting that an interrupt can't cut short, because memory may be freed only after the work on it has ended. */
public final class Futures {
    private Futures() {}

    /** The result, or else what the task threw. */
    public static <T extends @Nullable Object> T await(Future<T> future) {
        awaitQuietly(future);
        if (future.state() == Future.State.SUCCESS) {
            return future.resultNow();
        }
        switch (future.exceptionNow()) {
            case RuntimeException unchecked -> throw unchecked;
            case Error error -> throw error;
            case Throwable checked -> throw new IllegalStateException(checked);
        }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    public static void awaitQuietly(Future<? extends @Nullable Object> future) {
        try {
            future.get();
        } catch (ExecutionException _) {
            // The caller finds the failure in the future.
        } catch (InterruptedException _) {
            // The engine cancels the query, and so the work, on seeing this flag. No thread can park while it is set.
            Thread.currentThread().interrupt();
            while (!future.isDone()) {
                Thread.yield();
            }
        }
    }
}

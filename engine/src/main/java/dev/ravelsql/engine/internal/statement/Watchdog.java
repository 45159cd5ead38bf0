package dev.ravelsql.engine.internal.statement;

import java.util.Collection;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Stops the statements that are past their deadline, or whose thread is interrupted. It looks at them all every few
 * milliseconds, so that a statement pays for no timer, and its thread ends once the engine is idle.
 */
final class Watchdog implements AutoCloseable {
    private static final long TICK_NANOS = 5_000_000;
    private static final int TICKS_A_ROUND = 200;

    private final Collection<Scope> scopes;
    private final Runnable eachRound;
    private volatile @Nullable Thread thread;
    private volatile boolean wanted;
    private volatile boolean closed;

    /** {@code eachRound} runs about once a second while there is work. */
    Watchdog(Collection<Scope> scopes, Runnable eachRound) {
        this.scopes = scopes;
        this.eachRound = eachRound;
    }

    /** Called after a scope is added. */
    void wake() {
        if (!wanted) {
            start();
        }
    }

    private synchronized void start() {
        wanted = true;
        if (thread == null && !closed) {
            thread = Thread.ofPlatform()
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .name("ravel-watchdog")
                    .start(this::watch);
        }
    }

    private void watch() {
        do {
            wanted = false;
            for (int tick = 0; tick < TICKS_A_ROUND && !closed; tick++) {
                LockSupport.parkNanos(TICK_NANOS);
                scopes.forEach(Scope::enforceTerms);
            }
            eachRound.run();
        } while (!retire());
    }

    private synchronized boolean retire() {
        boolean idle = closed || (!wanted && scopes.isEmpty());
        if (idle) {
            thread = null;
        }
        return idle;
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
    }
}

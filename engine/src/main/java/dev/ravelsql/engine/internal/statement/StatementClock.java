package dev.ravelsql.engine.internal.statement;

import java.time.Instant;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** The one instant that {@code now()} gives throughout a statement. A plan that has read it is good only once. */
final class StatementClock implements InstantSource {
    private @Nullable Instant now;

    @Override
    public Instant instant() {
        if (now == null) {
            now = Instant.now();
        }
        return now;
    }

    boolean wasRead() {
        return now != null;
    }
}

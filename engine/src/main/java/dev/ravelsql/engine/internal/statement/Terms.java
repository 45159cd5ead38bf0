package dev.ravelsql.engine.internal.statement;

import dev.ravelsql.core.spi.Cancellation;
import java.util.OptionalLong;

/**
 * What a caller's statements are held to.
 *
 * @param timeoutNanos empty for the engine's default
 */
public record Terms(boolean restricted, OptionalLong timeoutNanos, Cancellation cancellation) {
    /** The host's own, which nothing cancels. */
    public static final Terms HOST = open();

    public static Terms open() {
        return new Terms(false, OptionalLong.empty(), new Cancellation());
    }
}

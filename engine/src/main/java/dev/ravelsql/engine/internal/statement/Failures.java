package dev.ravelsql.engine.internal.statement;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.util.function.Supplier;
import org.apache.arrow.memory.OutOfMemoryException;

/** Makes whatever goes wrong a {@link RavelException}. */
public final class Failures {
    private Failures() {}

    public static <T> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException | Error e) {
            throw translate(e);
        }
    }

    public static RavelException translate(Throwable failure) {
        return switch (failure) {
            case RavelException known -> known;
            case OutOfMemoryException _ ->
                new RavelException(
                        ErrorCode.OUT_OF_MEMORY,
                        "Out of memory: an Arrow batch does not fit. Raise the limit with SET memory_limit.",
                        failure);
            case OutOfMemoryError _ ->
                new RavelException(
                        ErrorCode.OUT_OF_MEMORY, "The JVM is out of memory: " + failure.getMessage(), failure);
            default -> new RavelException(ErrorCode.INTERNAL_ERROR, "This is a fault in Ravel: " + failure, failure);
        };
    }
}

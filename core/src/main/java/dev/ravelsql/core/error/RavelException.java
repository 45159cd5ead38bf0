package dev.ravelsql.core.error;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Every failure that Ravel reports: a stable code, a message for a person, and a place in the SQL if there is one. */
public final class RavelException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String reason;
    private final @Nullable Position position;

    public RavelException(ErrorCode code, String reason) {
        this(code, null, reason, null);
    }

    public RavelException(ErrorCode code, String reason, @Nullable Throwable cause) {
        this(code, null, reason, cause);
    }

    public RavelException(ErrorCode code, Position position, String reason) {
        this(code, position, reason, null);
    }

    private RavelException(ErrorCode code, @Nullable Position position, String reason, @Nullable Throwable cause) {
        super(position == null ? reason : position + ": " + reason, cause);
        this.code = code;
        this.reason = reason;
        this.position = position;
    }

    public ErrorCode code() {
        return code;
    }

    /** The message without its position. */
    public String reason() {
        return reason;
    }

    public Optional<Position> position() {
        return Optional.ofNullable(position);
    }

    /** This error, placed in the SQL text unless it has a place already. */
    public RavelException at(Position where) {
        return position == null ? new RavelException(code, where, reason, getCause()) : this;
    }
}

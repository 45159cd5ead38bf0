package dev.ravelsql.exec.expression;

import dev.ravelsql.core.error.RavelException;

/** An expression had no answer for a row. Callers that evaluate ahead of a filter catch this and try again later. */
public final class RowFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final RavelException error;

    RowFailure(RavelException error) {
        super(error.getMessage(), error, false, false);
        this.error = error;
    }

    /** What the user is told, once it is sure that the row counts. */
    public RavelException error() {
        return error;
    }
}

package dev.ravelsql.parser;

import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;

/** The text of one statement, and where in its script it starts. */
public record ScriptPiece(String text, Position start) {
    /** An error of this statement, with its position as a line and column of the whole script. */
    public RavelException locate(RavelException error) {
        return error.position()
                .map(inner -> new RavelException(error.code(), error.reason(), error.getCause()).at(shift(inner)))
                .orElse(error);
    }

    Position shift(Position inner) {
        return inner.line() == 1
                ? new Position(start.line(), start.column() + inner.column() - 1)
                : new Position(start.line() + inner.line() - 1, inner.column());
    }

    @Override
    public String toString() {
        return "statement at " + start;
    }
}

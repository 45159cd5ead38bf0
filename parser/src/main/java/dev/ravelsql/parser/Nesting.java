package dev.ravelsql.parser;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import java.util.function.Supplier;

/** Counts the depth of the tree being built. The parser loops over {@code a + b + c}, so only the tree shows it. */
final class Nesting {
    private int depth;

    static RavelException tooDeep(Position position) {
        return new RavelException(
                ErrorCode.LIMIT_EXCEEDED,
                position,
                "The statement nests more than " + SqlParser.MAX_DEPTH + " levels deep, which is the limit.");
    }

    <T> T within(Position position, Supplier<T> build) {
        if (++depth > SqlParser.MAX_DEPTH) {
            throw tooDeep(position);
        }
        T built = build.get();
        depth--;
        return built;
    }
}

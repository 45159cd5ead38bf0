package dev.ravelsql.exec.expression;

import dev.ravelsql.core.batch.Vector;
import org.jspecify.annotations.Nullable;

/**
 * The cells for which an expression's value is really wanted. Functions compute every lane, and ask for this only when
 * one fails, so building it costs nothing on the usual path.
 */
@FunctionalInterface
public interface Reach {
    /** A mask, or null for every cell. */
    @Nullable
    Vector mask();
}

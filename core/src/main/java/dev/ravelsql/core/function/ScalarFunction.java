package dev.ravelsql.core.function;

import dev.ravelsql.core.batch.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A bound scalar function. Deterministic ones are equal when their signatures are, so that equal calls are computed
 * once. Each binding of a volatile one, such as {@code random}, equals only itself.
 */
public record ScalarFunction(Signature signature, boolean deterministic, Body body) {
    /** The computation. It keeps no state, as every thread shares it. */
    @FunctionalInterface
    public interface Body {
        /** Gives a vector of the result's layout with {@code run.length()} lanes, or a constant, or an argument. */
        Vector apply(Run run);
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof ScalarFunction that
                        && deterministic
                        && that.deterministic
                        && signature.equals(that.signature));
    }

    @Override
    public int hashCode() {
        return signature.hashCode();
    }
}

package dev.ravelsql.core.function;

import org.jspecify.annotations.Nullable;

/** A bound aggregate function. Two are equal when their signatures are. */
public record AggregateFunction(Signature signature, Accumulator accumulator) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AggregateFunction that && signature.equals(that.signature);
    }

    @Override
    public int hashCode() {
        return signature.hashCode();
    }
}

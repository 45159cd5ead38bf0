package dev.ravelsql.core.function;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Value;
import java.util.Optional;

/**
 * What a function knows of an argument when a call is bound.
 *
 * @param constant its value, if that is known
 * @param literal whether it is a literal or a parameter (or folds from those alone, without a cast), which takes the
 *     type of what stands beside it: {@code 0.1} beside a FLOAT, {@code '2020-01-01'} beside a TIMESTAMP, and
 *     {@code TIMESTAMP '2000-02-30'} beside a time of another calendar
 */
public record Argument(DataType type, Optional<Value> constant, boolean literal) {
    public static Argument of(DataType type) {
        return new Argument(type, Optional.empty(), false);
    }
}

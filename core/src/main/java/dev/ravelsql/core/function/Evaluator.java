package dev.ravelsql.core.function;

import dev.ravelsql.core.type.Value;
import java.util.List;

/** Computes a function of constants. */
@FunctionalInterface
public interface Evaluator {
    /** Throws what a row with these values would raise. */
    Value evaluate(ScalarFunction function, List<Value> arguments);
}

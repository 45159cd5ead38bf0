package dev.ravelsql.engine;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A statement that is parsed once, and that keeps its plan for as long as the tables and views that it names stay the
 * same. It gives what {@link Engine#query} gives for the same text and values. Use it from any number of threads; it
 * holds nothing that needs closing.
 */
public final class PreparedQuery {
    private final Function<List<@Nullable Object>, Result> run;
    private final List<String> names;

    PreparedQuery(List<String> names, Function<List<@Nullable Object>, Result> run) {
        this.names = names;
        this.run = run;
    }

    /**
     * Runs the statement.
     *
     * @param parameters as for {@link Engine#query}. Named parameters are in the order of their first use.
     */
    public Result query(@Nullable Object @Nullable ... parameters) {
        return run.apply(Session.listOf(parameters));
    }

    /** Runs the statement with a value for each {@code $name} or {@code :name}. Keys have no prefix, and match exactly. */
    public Result query(Map<String, ? extends @Nullable Object> parameters) {
        if (parameters.size() != names.size() || !parameters.keySet().containsAll(names)) {
            throw new RavelException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The statement's named parameters are %s, but it got %s.".formatted(names, parameters.keySet()));
        }
        List<@Nullable Object> values = new ArrayList<>(names.size());
        for (String name : names) {
            values.add(parameters.get(name));
        }
        return run.apply(values);
    }
}

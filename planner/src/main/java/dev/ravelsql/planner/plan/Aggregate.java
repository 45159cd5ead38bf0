package dev.ravelsql.planner.plan;

import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Gives the keys, then the aggregates, of each group. With no keys there is always one group.
 *
 * <p>DENSE grouping needs a grid: its input has a {@link GridShape}, and coordinates alone decide each key.
 */
public record Aggregate(PlanNode input, List<Expr> keys, List<Call> calls, Grouping grouping, List<String> names)
        implements PlanNode {
    public Aggregate {
        keys = List.copyOf(keys);
        calls = List.copyOf(calls);
        names = List.copyOf(names);
    }

    /** How a row gets its group's number. */
    public enum Grouping {
        /** By adding offsets that were worked out once for each position on the keys' axes. */
        DENSE,
        HASHED
    }

    public record Call(AggregateFunction function, List<Expr> arguments, boolean distinct, Optional<Expr> filter) {
        public Call {
            arguments = List.copyOf(arguments);
        }

        public DataType type() {
            return function.signature().result();
        }
    }

    @Override
    public List<Field> fields() {
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Field(
                        names.get(i),
                        i < keys.size()
                                ? keys.get(i).type()
                                : calls.get(i - keys.size()).type()))
                .toList();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Aggregate(inputs.getFirst(), keys, calls, grouping, names);
    }
}

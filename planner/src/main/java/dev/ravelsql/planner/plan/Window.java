package dev.ravelsql.planner.plan;

import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives its input's columns, then one for each call. Rows come out in no promised order. */
public record Window(
        PlanNode input,
        List<Integer> partition,
        List<SortKey> order,
        List<Call> calls,
        List<String> names,
        Method method)
        implements PlanNode {
    public Window {
        partition = List.copyOf(partition);
        order = List.copyOf(order);
        calls = List.copyOf(calls);
        names = List.copyOf(names);
    }

    public Window(PlanNode input, List<Integer> partition, List<SortKey> order, List<Call> calls, List<String> names) {
        this(input, partition, order, calls, names, Method.SORTED);
    }

    /** How the rows of a partition are brought together and in order. */
    public enum Method {
        SORTED,
        /** They are a line of a grid already. If the coordinates turn out otherwise, they are sorted after all. */
        ALONG_AXIS
    }

    public record Call(
            WindowFunction function,
            List<Expr> arguments,
            Frame frame,
            boolean distinct,
            boolean ignoreNulls,
            Optional<Expr> filter) {
        public Call {
            arguments = List.copyOf(arguments);
        }

        public DataType type() {
            return function.signature().result();
        }
    }

    /** Both ends belong to it. It is empty where the start lies after the end. */
    public record Frame(Bound start, Bound end) {}

    /** One end of a frame. */
    public sealed interface Bound {
        /** The partition's first row as a start, and its last as an end. */
        record Unbounded() implements Bound {}

        /** So many rows after the current one; before it if negative. */
        record Rows(long offset) implements Bound {}

        /** RANGE's CURRENT ROW: the first or the last row that ties with the current one. */
        record Peers() implements Bound {}

        /**
         * RANGE with an offset: as far as the one order key reaches {@code limit}, which is the current row's key plus or
         * minus the offset, in the key's type. Where the key is NULL it means {@link Peers}.
         */
        record Reaching(Expr limit) implements Bound {}
    }

    public Window by(Method newMethod) {
        return new Window(input, partition, order, calls, names, newMethod);
    }

    /** With no order, all rows of a partition are peers. */
    public boolean isWholePartition(Frame frame) {
        return Stream.of(frame.start(), frame.end())
                .allMatch(
                        bound -> bound instanceof Bound.Unbounded || (bound instanceof Bound.Peers && order.isEmpty()));
    }

    @Override
    public List<Field> fields() {
        Stream<Field> computed = IntStream.range(0, calls.size())
                .mapToObj(i -> new Field(names.get(i), calls.get(i).type()));
        return Stream.concat(input.fields().stream(), computed).toList();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Window(inputs.getFirst(), partition, order, calls, names, method);
    }
}

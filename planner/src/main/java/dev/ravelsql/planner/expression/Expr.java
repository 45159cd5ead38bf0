package dev.ravelsql.planner.expression;

import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A typed, immutable expression over the columns of a plan node's input. Equal expressions give equal values. */
public sealed interface Expr {
    /** The planner builds nothing deeper, so that whatever walks an expression may recurse. */
    int MAX_DEPTH = 450;

    DataType type();

    List<Expr> children();

    /** The same node over other children, in the order of {@link #children}. */
    Expr withChildren(List<Expr> children);

    /** This node and all below it. */
    default Stream<Expr> nodes() {
        List<Expr> nodes = new ArrayList<>();
        nodes.add(this);
        for (int i = 0; i < nodes.size(); i++) {
            nodes.addAll(nodes.get(i).children());
        }
        return nodes.stream();
    }

    default int depth() {
        int deepest = 0;
        for (Expr child : children()) {
            deepest = Math.max(deepest, child.depth());
        }
        return deepest + 1;
    }

    /** This node over rewritten children. It is the same object if none changes, which makes comparing them quick. */
    @SuppressWarnings("ReferenceEquality")
    default Expr mapChildren(UnaryOperator<Expr> rewrite) {
        List<Expr> children = children();
        List<Expr> mapped = children;
        for (int i = 0; i < children.size(); i++) {
            Expr next = rewrite.apply(children.get(i));
            if (next != children.get(i)) {
                mapped = mapped == children ? new ArrayList<>(children) : mapped;
                mapped.set(i, next);
            }
        }
        return mapped == children ? this : withChildren(mapped);
    }

    /** Rewrites every node, children first. */
    default Expr transform(UnaryOperator<Expr> rewrite) {
        return rewrite.apply(this instanceof Leaf ? this : mapChildren(child -> child.transform(rewrite)));
    }

    /** Whether this node or any below it passes a test. */
    default boolean contains(Predicate<Expr> test) {
        if (test.test(this)) {
            return true;
        }
        List<Expr> children = children();
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).contains(test)) {
                return true;
            }
        }
        return false;
    }

    default IntStream columns() {
        IntStream.Builder columns = IntStream.builder();
        forEachColumn(columns);
        return columns.build();
    }

    /** As {@link #columns}, for code that runs at each execution, where a stream costs more than the work. */
    default void forEachColumn(IntConsumer action) {
        if (this instanceof ColumnRef column) {
            action.accept(column.index());
        }
        List<Expr> children = children();
        for (int i = 0; i < children.size(); i++) {
            children.get(i).forEachColumn(action);
        }
    }

    default boolean isDeterministic() {
        return !contains(node -> node instanceof Call call && !call.function().deterministic());
    }

    default Expr replaceColumns(Function<ColumnRef, Expr> replacement) {
        return transform(node -> node instanceof ColumnRef column ? replacement.apply(column) : node);
    }

    default Expr renumberColumns(IntUnaryOperator newIndex) {
        return replaceColumns(column -> {
            int index = newIndex.applyAsInt(column.index());
            return index == column.index() ? column : new ColumnRef(index, column.type());
        });
    }

    /** An expression with no children. */
    sealed interface Leaf extends Expr {
        @Override
        default List<Expr> children() {
            return List.of();
        }

        @Override
        default Expr withChildren(List<Expr> children) {
            return this;
        }
    }

    record ColumnRef(int index, DataType type) implements Leaf {}

    record Constant(Value value, DataType type) implements Leaf {
        public static Constant of(boolean truth) {
            return new Constant(Value.of(truth), Primitive.BOOLEAN);
        }
    }

    /** A value that each execution has before it reads a row: that of a scalar subquery. */
    record Parameter(int slot, DataType type) implements Leaf {}

    /** A function, an operator or a cast. */
    record Call(ScalarFunction function, List<Expr> children) implements Expr {
        public Call {
            children = List.copyOf(children);
            List<DataType> parameters = function.signature().parameters();
            boolean fits = children.size() == parameters.size();
            for (int i = 0; fits && i < children.size(); i++) {
                fits = children.get(i).type().equals(parameters.get(i));
            }
            if (!fits) {
                throw new IllegalArgumentException("arguments do not fit " + function.signature());
            }
        }

        @Override
        public DataType type() {
            return function.signature().result();
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Call(function, children);
        }
    }

    /** AND or OR of two or more terms. A row reaches a term only if those before it leave the answer open. */
    record Logic(Connective connective, List<Expr> children) implements Expr {
        public Logic {
            children = List.copyOf(children);
        }

        @Override
        public DataType type() {
            return Primitive.BOOLEAN;
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Logic(connective, children);
        }
    }

    enum Connective {
        AND,
        OR;

        /** Joins any number of terms. */
        public Expr join(List<Expr> terms) {
            return switch (terms.size()) {
                case 0 -> Constant.of(this == AND);
                case 1 -> terms.getFirst();
                default -> new Logic(this, terms);
            };
        }
    }

    /** CASE, as condition, result, condition, result, ..., and last the ELSE. All results have one type. */
    record Case(List<Expr> children) implements Expr {
        public Case {
            children = List.copyOf(children);
            if (children.size() % 2 == 0) {
                throw new IllegalArgumentException("CASE needs its ELSE");
            }
        }

        @Override
        public DataType type() {
            return children.getLast().type();
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Case(children);
        }
    }

    /** The first child that is not NULL. All have one type. */
    record Coalesce(List<Expr> children) implements Expr {
        public Coalesce {
            children = List.copyOf(children);
        }

        @Override
        public DataType type() {
            return children.getFirst().type();
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Coalesce(children);
        }
    }
}

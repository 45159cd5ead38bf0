package dev.ravelsql.planner.expression;

import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A typed, immutable expression over the columns of a plan node's input. Equal expressions give equal values. */
public sealed interface Expr {
    DataType type();

    List<Expr> children();

    /** The same node over other children, in the order of {@link #children}. */
    Expr withChildren(List<Expr> children);

    /** This node and all below it. */
    default Stream<Expr> nodes() {
        return Stream.concat(Stream.of(this), children().stream().flatMap(Expr::nodes));
    }

    default IntStream columns() {
        return nodes().filter(ColumnRef.class::isInstance).mapToInt(node -> ((ColumnRef) node).index());
    }

    default boolean isDeterministic() {
        return nodes().noneMatch(
                        node -> node instanceof Call call && !call.function().deterministic());
    }

    default Expr replaceColumns(Function<ColumnRef, Expr> replacement) {
        return this instanceof ColumnRef column
                ? replacement.apply(column)
                : withChildren(children().stream()
                        .map(child -> child.replaceColumns(replacement))
                        .toList());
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

    record Constant(Value value, DataType type) implements Leaf {}

    /** A function, an operator or a cast. */
    record Call(ScalarFunction function, List<Expr> children) implements Expr {
        public Call {
            children = List.copyOf(children);
            if (!children.stream()
                    .map(Expr::type)
                    .toList()
                    .equals(function.signature().parameters())) {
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
        OR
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

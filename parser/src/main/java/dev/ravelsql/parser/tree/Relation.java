package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.List;

/** What FROM can name. */
public sealed interface Relation {
    Position position();

    record Table(Position position, QualifiedName name) implements Relation {}

    /** A location in single quotes, which may hold a secret. */
    record Location(Position position, String location) implements Relation {
        @Override
        public String toString() {
            return "Location";
        }
    }

    record TableFunction(Position position, Identifier name, List<Expression> arguments, List<NamedArgument> named)
            implements Relation {
        public TableFunction {
            arguments = List.copyOf(arguments);
            named = List.copyOf(named);
        }
    }

    record NamedArgument(Identifier name, Expression value) {}

    record Subquery(Position position, Query query) implements Relation {}

    /** Another name for a relation, and for as many of its first columns as {@code columns} has. */
    record Aliased(Position position, Relation relation, Identifier alias, List<Identifier> columns)
            implements Relation {
        public Aliased {
            columns = List.copyOf(columns);
        }
    }

    /** A chain of joins, from left to right. A comma is an INNER join on nothing. */
    record Joined(Position position, Relation first, List<Join> joins) implements Relation {
        public Joined {
            joins = List.copyOf(joins);
        }
    }

    record Join(Position position, JoinKind kind, boolean asOf, Relation right, Match match) {}

    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI
    }

    /** Which pairs of rows a join keeps. */
    sealed interface Match {
        record Every() implements Match {}

        record On(Expression condition) implements Match {}

        record Using(List<Identifier> columns) implements Match {
            public Using {
                columns = List.copyOf(columns);
            }
        }

        record Natural() implements Match {}
    }
}

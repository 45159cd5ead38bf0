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
}

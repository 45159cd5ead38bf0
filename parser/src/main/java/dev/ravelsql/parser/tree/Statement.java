package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.List;
import java.util.Optional;

/** One SQL statement. */
public sealed interface Statement {
    Position position();

    /**
     * A query that gives rows.
     *
     * @param parameterCount how many values it needs: the number of {@code ?}s, or the highest {@code $n}
     */
    record Select(Position position, Query query, int parameterCount) implements Statement {}

    record Explain(Position position, boolean analyze, Select select) implements Statement {}

    /** DESCRIBE of a table, a path, a table function or, as a {@link Relation.Subquery}, a query. */
    record Describe(Position position, Relation relation, int parameterCount) implements Statement {}

    /** ATTACH. Its location and the values of its options may be secret. */
    record Attach(
            Position position, String location, Optional<Identifier> name, List<TableName> tables, List<Option> options)
            implements Statement {
        public Attach {
            tables = List.copyOf(tables);
            options = List.copyOf(options);
        }

        @Override
        public String toString() {
            return "Attach" + options;
        }
    }

    /** An entry of TABLES: the name for the table that has these dimensions. */
    record TableName(Identifier name, List<Identifier> dimensions) {
        public TableName {
            dimensions = List.copyOf(dimensions);
        }
    }

    /** An option, with the text of its string, number or word. A bare flag has the value {@code true}. */
    record Option(Identifier name, String value) {
        @Override
        public String toString() {
            return name.text();
        }
    }

    record Detach(Position position, Identifier name) implements Statement {}

    /** SET, with the text of its string, number or word. */
    record SetSetting(Position position, Identifier name, String value) implements Statement {}

    /** RESET, or SET to DEFAULT. */
    record ResetSetting(Position position, Identifier name) implements Statement {}

    record ShowTables(Position position) implements Statement {}
}

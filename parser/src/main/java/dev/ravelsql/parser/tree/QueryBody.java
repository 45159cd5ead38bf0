package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.List;

/** What ORDER BY and LIMIT apply to. */
public sealed interface QueryBody permits Query, SelectBlock, QueryBody.Values, QueryBody.Compound {
    Position position();

    record Values(Position position, List<Expression.Row> rows) implements QueryBody {
        public Values {
            rows = List.copyOf(rows);
        }
    }

    /** A chain of set operations, from left to right. */
    record Compound(Position position, QueryBody first, List<SetOperation> operations) implements QueryBody {
        public Compound {
            operations = List.copyOf(operations);
        }
    }

    record SetOperation(Position position, SetOperator operator, boolean all, boolean byName, QueryBody right) {}

    enum SetOperator {
        UNION,
        INTERSECT,
        EXCEPT
    }
}

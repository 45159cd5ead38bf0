package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.List;
import java.util.Optional;

/** A body that gives rows, the tables that WITH defines for it, and the clauses that order and cut them. */
public record Query(
        Position position,
        List<CommonTable> with,
        QueryBody body,
        Ordering ordering,
        Optional<Expression> limit,
        Optional<Expression> offset)
        implements QueryBody {
    public Query {
        with = List.copyOf(with);
    }

    /** Whether it is only its body. */
    public boolean isBare() {
        return with.isEmpty() && ordering.equals(Ordering.NONE) && limit.isEmpty() && offset.isEmpty();
    }

    /** An entry of WITH. {@code materialized} is empty unless it says MATERIALIZED or NOT MATERIALIZED. */
    public record CommonTable(Identifier name, List<Identifier> columns, Optional<Boolean> materialized, Query query) {
        public CommonTable {
            columns = List.copyOf(columns);
        }
    }
}

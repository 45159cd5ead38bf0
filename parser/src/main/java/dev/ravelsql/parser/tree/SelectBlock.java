package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.List;
import java.util.Optional;

/** The clauses from SELECT to HAVING. With no SELECT clause, the items are one star. */
public record SelectBlock(
        Position position,
        boolean distinct,
        List<Item> items,
        Optional<Relation> from,
        Optional<Expression> where,
        Grouping grouping,
        Optional<Expression> having)
        implements QueryBody {
    public SelectBlock {
        items = List.copyOf(items);
    }

    /** An entry of the select list. */
    public sealed interface Item {}

    public record Star(Position position, Optional<QualifiedName> table) implements Item {}

    public record Single(Expression expression, Optional<Identifier> alias) implements Item {}

    /** The GROUP BY clause. */
    public sealed interface Grouping {}

    public record Ungrouped() implements Grouping {}

    public record GroupByAll() implements Grouping {}

    public record GroupBy(List<Expression> keys) implements Grouping {
        public GroupBy {
            keys = List.copyOf(keys);
        }
    }
}

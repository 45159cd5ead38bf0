package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.Optional;

/** A body that gives rows, and the clauses that order and cut them. */
public record Query(
        Position position, QueryBody body, Ordering ordering, Optional<Expression> limit, Optional<Expression> offset)
        implements QueryBody {}

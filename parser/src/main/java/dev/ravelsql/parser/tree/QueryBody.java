package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;

/** What ORDER BY and LIMIT apply to: a SELECT, or a whole query in parentheses. */
public sealed interface QueryBody permits Query, SelectBlock {
    Position position();
}

package dev.ravelsql.parser;

import dev.ravelsql.parser.tree.Statement;

/** Parses SQL. */
public final class SqlParser {
    private SqlParser() {}

    /** Parses one statement, which may end with a semicolon. */
    public static Statement parse(String sql) {
        throw new UnsupportedOperationException();
    }
}

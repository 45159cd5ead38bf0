package dev.ravelsql.parser;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.tree.Statement;
import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;

/** Parses SQL. */
public final class SqlParser {
    /** The most characters in a statement. */
    public static final int MAX_LENGTH = 1_000_000;

    /** The most levels of operators, calls, parentheses and subqueries. A list or a chain of AND or OR is one. */
    public static final int MAX_DEPTH = 200;

    private SqlParser() {}

    /** Parses one statement, which may end with a semicolon. */
    public static Statement parse(String sql) {
        if (sql.length() > MAX_LENGTH) {
            throw tooLong(new Position(1, 1));
        }
        BoundedParser parser = new BoundedParser(new Tokenizer(sql));
        var statement = parser.tryStatement().orElseThrow(() -> new SyntaxError(sql, parser.furthest()).explain());
        return new StatementBuilder(new Parameters(parser.getTokenStream())).statement(statement);
    }

    /** The names of a valid statement's {@code $name} and {@code :name} parameters, in the order of their numbers. */
    public static List<String> parameterNames(String sql) {
        CommonTokenStream tokens = new CommonTokenStream(new Tokenizer(sql));
        tokens.fill();
        return new Parameters(tokens).names();
    }

    static RavelException tooLong(Position position) {
        return new RavelException(
                ErrorCode.LIMIT_EXCEEDED,
                position,
                "The statement is longer than " + MAX_LENGTH + " characters, which is the limit.");
    }
}

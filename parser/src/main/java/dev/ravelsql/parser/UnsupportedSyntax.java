package dev.ravelsql.parser;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.antlr.SqlLexer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Recognizes DuckDB syntax that Ravel lacks, and says what to write instead. */
final class UnsupportedSyntax {
    private static final String REWRITE = "Write CREATE OR REPLACE TABLE t AS SELECT ... FROM t.";
    private static final String SAMPLE = "Write WHERE random() < 0.1, or ORDER BY random() LIMIT 10.";
    private static final String REGEX = "Use regexp_full_match(text, pattern).";

    private static final Map<String, String> ADVICE = Map.ofEntries(
            Map.entry("DELETE", REWRITE),
            Map.entry("UPDATE", REWRITE),
            Map.entry("ALTER", REWRITE),
            Map.entry("TRUNCATE", REWRITE),
            Map.entry("PIVOT", "Write an aggregate with FILTER (WHERE ...) for each column."),
            Map.entry("UNPIVOT", "Write a SELECT for each column, with UNION ALL between them."),
            Map.entry("SUMMARIZE", "Use DESCRIBE, and aggregates such as min, max and count."),
            Map.entry("SAMPLE", SAMPLE),
            Map.entry("TABLESAMPLE", SAMPLE),
            Map.entry("FETCH", "Use LIMIT."),
            Map.entry("RENAME", "Write * EXCLUDE (old), old AS new."),
            Map.entry("SIMILAR", REGEX),
            Map.entry("~", REGEX));

    private UnsupportedSyntax() {}

    static Optional<RavelException> at(List<Token> tokens, int fault) {
        Token token = tokens.get(fault);
        if (token.getText().equals("[")) {
            return Optional.of(error(
                    token, "A list or a subscript", "Write each value as a column, use IN (...), or use substring."));
        }
        // USING SAMPLE fails a word early, and SIMILAR TO a word late, as SIMILAR passes for an alias.
        int index = token.getType() == SqlLexer.USING ? fault + 1 : token.getType() == SqlLexer.TO ? fault - 1 : fault;
        Token word = tokens.get(Math.max(0, index));
        String text = word.getText().toUpperCase(Locale.ROOT);
        return Optional.ofNullable(ADVICE.get(text)).map(advice -> error(word, text, advice));
    }

    private static RavelException error(Token token, String what, String advice) {
        return new RavelException(
                ErrorCode.NOT_SUPPORTED, Tokens.position(token), what + " is not supported. " + advice);
    }
}

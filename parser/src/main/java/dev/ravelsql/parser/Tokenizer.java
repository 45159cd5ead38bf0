package dev.ravelsql.parser;

import dev.ravelsql.parser.antlr.SqlLexer;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** The generated lexer, with nested block comments, which a recursive rule could not match in bounded stack. */
final class Tokenizer extends SqlLexer {
    Tokenizer(String text) {
        super(CharStreams.fromString(text));
        removeErrorListeners();
    }

    @Override
    public Token nextToken() {
        Token token = super.nextToken();
        while (token.getType() == OPEN_COMMENT && skipComment()) {
            token = super.nextToken();
        }
        return token;
    }

    /** Whether the comment ended before the text did. */
    private boolean skipComment() {
        int depth = 1;
        while (depth > 0 && _input.LA(1) != EOF) {
            boolean opens = _input.LA(1) == '/' && _input.LA(2) == '*';
            boolean closes = _input.LA(1) == '*' && _input.LA(2) == '/';
            if (opens || closes) {
                depth += opens ? 1 : -1;
                getInterpreter().consume(_input);
            }
            getInterpreter().consume(_input);
        }
        return depth == 0;
    }
}

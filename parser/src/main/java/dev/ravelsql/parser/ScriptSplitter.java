package dev.ravelsql.parser;

import dev.ravelsql.core.error.Position;
import dev.ravelsql.parser.antlr.SqlLexer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.Token;

/** Cuts a script, which may arrive bit by bit, at its semicolons. Empty statements are dropped. */
public final class ScriptSplitter {
    /** The text after the last semicolon. */
    private final StringBuilder pending = new StringBuilder();

    private Position pendingStart = new Position(1, 1);

    /** Where in the pending text to lex from. More text can't change the tokens before it. */
    private int resume;

    /** Whether there is more than space and comments before {@link #resume}. */
    private boolean begun;

    public static List<ScriptPiece> split(String script) {
        ScriptSplitter splitter = new ScriptSplitter();
        List<ScriptPiece> pieces = new ArrayList<>(splitter.add(script));
        splitter.finish().ifPresent(pieces::add);
        return pieces;
    }

    /**
     * Takes more text, line ends included, and gives the statements that it completes. Throws, and forgets the open
     * statement, if that is already past the limit of length.
     */
    public List<ScriptPiece> add(String text) {
        if (pending.length() > SqlParser.MAX_LENGTH) {
            throw SqlParser.tooLong(takeRest().start());
        }
        pending.append(text);
        return text.indexOf(';') < 0 ? List.of() : completed();
    }

    /** Whether a statement has begun and not yet ended. */
    public boolean isMidStatement() {
        return begun || hasTokens(pending.substring(resume));
    }

    /** Ends the input, and gives its last statement if that had no semicolon. */
    public Optional<ScriptPiece> finish() {
        boolean open = isMidStatement();
        ScriptPiece rest = takeRest();
        return open ? Optional.of(rest) : Optional.empty();
    }

    private List<ScriptPiece> completed() {
        List<ScriptPiece> pieces = new ArrayList<>();
        String fresh = pending.substring(resume);
        Tokenizer tokenizer = new Tokenizer(fresh);
        int taken = 0;
        int codePoint = 0;
        int offset = 0;
        int base = resume;
        int previousEnd = -1;
        boolean sawToken = begun;
        for (Token token = tokenizer.nextToken(); token.getType() != Token.EOF; token = tokenizer.nextToken()) {
            // The lexer counts code points, and strings count chars.
            offset = fresh.offsetByCodePoints(offset, token.getStartIndex() - codePoint);
            codePoint = token.getStartIndex();
            if (token.getType() == SqlLexer.SEMICOLON) {
                ScriptPiece piece = advance(pending.substring(taken, base + offset + 1));
                if (sawToken) {
                    pieces.add(piece);
                }
                taken = base + offset + 1;
                resume = taken;
                sawToken = false;
                begun = false;
            } else {
                // Tokens that touch may yet become one.
                if (codePoint > previousEnd) {
                    resume = base + offset;
                    begun = sawToken;
                }
                sawToken |= token.getChannel() == Token.DEFAULT_CHANNEL;
            }
            previousEnd = token.getStopIndex() + 1;
        }
        pending.delete(0, taken);
        resume -= taken;
        return pieces;
    }

    private ScriptPiece takeRest() {
        ScriptPiece piece = advance(pending.toString());
        pending.setLength(0);
        resume = 0;
        begun = false;
        return piece;
    }

    private ScriptPiece advance(String text) {
        ScriptPiece piece = new ScriptPiece(text, pendingStart);
        int lines = (int) text.chars().filter(c -> c == '\n').count();
        int lastLine = text.codePointCount(text.lastIndexOf('\n') + 1, text.length());
        pendingStart = piece.shift(new Position(lines + 1, lastLine + 1));
        return piece;
    }

    private static boolean hasTokens(String text) {
        Tokenizer tokenizer = new Tokenizer(text);
        Token token = tokenizer.nextToken();
        while (token.getChannel() != Token.DEFAULT_CHANNEL) {
            token = tokenizer.nextToken();
        }
        return token.getType() != Token.EOF;
    }
}

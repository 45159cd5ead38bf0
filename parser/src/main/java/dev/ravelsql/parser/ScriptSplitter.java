package dev.ravelsql.parser;

import java.util.List;
import java.util.Optional;

/** Cuts a script, which may arrive bit by bit, at its semicolons. Empty statements are dropped. */
public final class ScriptSplitter {
    public static List<ScriptPiece> split(String script) {
        throw new UnsupportedOperationException();
    }

    /** Takes more text, line ends included, and gives the statements that it completes. */
    public List<ScriptPiece> add(String text) {
        throw new UnsupportedOperationException();
    }

    /** Whether a statement has begun and not yet ended. */
    public boolean isMidStatement() {
        throw new UnsupportedOperationException();
    }

    /** Ends the input, and gives its last statement if that had no semicolon. */
    public Optional<ScriptPiece> finish() {
        throw new UnsupportedOperationException();
    }
}

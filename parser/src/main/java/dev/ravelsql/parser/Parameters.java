package dev.ravelsql.parser;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.antlr.SqlLexer;
import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Numbers a statement's parameters in the order of its text, which is not always the order of its tree. */
final class Parameters {
    private static final int MOST_DIGITS = 6;

    private final Map<Integer, Integer> indexByToken = new HashMap<>();
    private int count;
    private boolean anonymous;

    Parameters(TokenStream tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).getType() == SqlLexer.PARAMETER) {
                add(tokens.get(i));
            }
        }
    }

    private void add(Token token) {
        String digits = token.getText().substring(1);
        if (count > 0 && anonymous != digits.isEmpty()) {
            throw new RavelException(
                    ErrorCode.SYNTAX_ERROR, Tokens.position(token), "A statement can use ? or $1, but not both.");
        }
        anonymous = digits.isEmpty();
        int number = anonymous ? count + 1 : digits.length() > MOST_DIGITS ? 0 : Integer.parseInt(digits);
        if (number == 0) {
            throw new RavelException(
                    ErrorCode.SYNTAX_ERROR,
                    Tokens.position(token),
                    "Parameters run from $1 to $" + "9".repeat(MOST_DIGITS) + ".");
        }
        count = Math.max(count, number);
        indexByToken.put(token.getTokenIndex(), number - 1);
    }

    int count() {
        return count;
    }

    int index(Token token) {
        return requireNonNull(indexByToken.get(token.getTokenIndex()));
    }
}

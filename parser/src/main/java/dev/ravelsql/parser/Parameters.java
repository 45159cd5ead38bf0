package dev.ravelsql.parser;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.antlr.SqlLexer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;

/** Numbers a statement's parameters in the order of its text, which is not always the order of its tree. */
final class Parameters {
    private static final int MOST_DIGITS = 6;

    private final Map<Integer, Integer> indexByToken = new HashMap<>();
    private final Map<String, Integer> numberByName = new LinkedHashMap<>();
    private int count;
    private Style style = Style.ANONYMOUS;

    private enum Style {
        ANONYMOUS,
        NUMBERED,
        NAMED
    }

    Parameters(TokenStream tokens) {
        for (int i = 0; i < tokens.size(); i++) {
            if (tokens.get(i).getType() == SqlLexer.PARAMETER) {
                add(tokens.get(i));
            }
        }
    }

    private void add(Token token) {
        String label = token.getText().substring(1);
        Style own = label.isEmpty() ? Style.ANONYMOUS : label.matches("\\d+") ? Style.NUMBERED : Style.NAMED;
        if (count > 0 && own != style) {
            String choices = own == Style.NAMED || style == Style.NAMED ? "named parameters or others" : "? or $1";
            throw new RavelException(
                    ErrorCode.SYNTAX_ERROR,
                    Tokens.position(token),
                    "A statement can use " + choices + ", but not both.");
        }
        style = own;
        int number = switch (own) {
            case ANONYMOUS -> count + 1;
            case NUMBERED -> label.length() > MOST_DIGITS ? 0 : Integer.parseInt(label);
            case NAMED -> numberByName.computeIfAbsent(label, _ -> count + 1);
        };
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

    List<String> names() {
        return List.copyOf(numberByName.keySet());
    }

    int index(Token token) {
        return requireNonNull(indexByToken.get(token.getTokenIndex()));
    }
}

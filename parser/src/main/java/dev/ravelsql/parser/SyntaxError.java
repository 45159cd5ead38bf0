package dev.ravelsql.parser;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.antlr.SqlLexer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/**
 * Explains why a statement did not parse. It finds what was expected, and which keyword was misspelt, by parsing again
 * with one token changed.
 */
final class SyntaxError {
    /** Longer statements get no advice, as it costs a parse for each kind of token. */
    private static final int MOST_TOKENS_FOR_ADVICE = 5_000;

    /** A misspelt keyword passes for a name, so the error may show only a few tokens later. */
    private static final int TYPO_REACH = 3;

    private static final int LONGEST_ECHO = 64;
    private static final IntervalSet NAMES = firstTokens(BoundedParser.RULE_identifier);
    private static final IntervalSet LABELS = firstTokens(BoundedParser.RULE_label);
    private static final IntervalSet EXPRESSIONS = firstTokens(BoundedParser.RULE_expression);
    private static final Set<String> CONTINUATIONS = Set.of(
            ("( . :: ^ ** * / // % + - || = == <> != < <= > >= AND OR NOT BETWEEN IN LIKE ILIKE IS ISNULL NOTNULL"
                            + " AT WITH WITHOUT UNION INTERSECT EXCEPT ORDER LIMIT OFFSET")
                    .split(" "));

    private final List<Token> tokens = new ArrayList<>();
    private final int fault;

    /** ATTACH and SET carry secrets, and a stray quote turns part of one into a word. */
    private final boolean secretive;

    SyntaxError(String sql, int furthest) {
        Tokenizer tokenizer = new Tokenizer(sql);
        int before = 0;
        Token token;
        int read = 0;
        do {
            token = tokenizer.nextToken();
            if (token.getChannel() == Token.DEFAULT_CHANNEL) {
                before += read < furthest ? 1 : 0;
                tokens.add(token);
            }
            read++;
        } while (token.getType() != Token.EOF);
        fault = before;
        int first = tokens.getFirst().getType();
        secretive = first == SqlLexer.ATTACH || first == SqlLexer.SET;
    }

    RavelException explain() {
        Token token = tokens.get(fault);
        return switch (token.getType()) {
            case SqlLexer.OPEN_STRING -> error(token, "This string has no closing quote.");
            case SqlLexer.OPEN_NAME -> error(token, "This name has no closing double quote.");
            case SqlLexer.OPEN_COMMENT -> error(token, "This comment has no closing */.");
            case SqlLexer.NAME_AFTER_DIGITS -> error(token, quotingAdvice(token));
            default -> unexpected(token);
        };
    }

    private String quotingAdvice(Token token) {
        String advice = "A name that starts with a digit needs double quotes";
        return secretive
                ? advice + ", and a value such as '4GB' needs single quotes."
                : advice + ": \"" + shorten(token.getText().replaceFirst("^\\.", "")) + "\".";
    }

    private RavelException unexpected(Token token) {
        if (fault > 0 && tokens.get(fault - 1).getType() == SqlLexer.SEMICOLON) {
            return error(token, "Only one statement can run at a time, but there is more after the semicolon.");
        }
        Optional<RavelException> unsupported = UnsupportedSyntax.at(tokens, fault);
        if (unsupported.isPresent()) {
            return unsupported.get();
        }
        if (tokens.size() > MOST_TOKENS_FOR_ADVICE) {
            return error(token, "Did not expect " + describe(token) + ".");
        }
        return misspelling().orElseGet(() -> {
            IntervalSet viable = viableTokens();
            boolean reserved = viable.contains(SqlLexer.WORD)
                    && LABELS.contains(token.getType())
                    && reach(replacing(fault, SqlLexer.WORD)) == Integer.MAX_VALUE;
            return error(
                    token,
                    "Expected " + describe(viable) + ", but found " + describe(token) + "."
                            + (reserved ? " To use that keyword as a name, put it in double quotes." : ""));
        });
    }

    private Optional<RavelException> misspelling() {
        RavelException best = null;
        int bestReach = fault;
        for (int index = fault; index >= Math.max(0, fault - TYPO_REACH); index--) {
            Token word = tokens.get(index);
            for (int type : word.getType() == SqlLexer.WORD ? LABELS.toArray() : new int[0]) {
                String keyword = spelling(type);
                int reach = resembles(upperCase(word), keyword) ? reach(replacing(index, type)) : 0;
                if (reach > bestReach && reach > index + 1) {
                    bestReach = reach;
                    best = error(word, "Did not expect " + describe(word) + ". Did you mean " + keyword + "?");
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** One edit away, or two for a long word, or the same letters with two swapped. */
    private static boolean resembles(String word, String keyword) {
        int edits = new LevenshteinDistance(2).apply(word, keyword);
        boolean sameLetters = Arrays.equals(
                word.chars().sorted().toArray(), keyword.chars().sorted().toArray());
        return word.length() > 1 && (edits == 1 || (edits == 2 && (keyword.length() > 5 || sameLetters)));
    }

    private IntervalSet viableTokens() {
        IntervalSet viable = new IntervalSet();
        for (int type = 1; type <= SqlLexer.VOCABULARY.getMaxTokenType(); type++) {
            List<Token> attempt = new ArrayList<>(tokens.subList(0, fault));
            attempt.add(new CommonToken(type, ""));
            if (reach(attempt) > fault) {
                viable.add(type);
            }
        }
        return viable;
    }

    private List<Token> replacing(int index, int type) {
        List<Token> attempt = new ArrayList<>(tokens);
        attempt.set(index, new CommonToken(type, ""));
        return attempt;
    }

    /** The index of the token at which parsing fails, or the largest int if it does not. */
    private static int reach(List<Token> attempt) {
        BoundedParser parser = new BoundedParser(new ListTokenSource(attempt));
        return parser.tryStatement().isPresent() ? Integer.MAX_VALUE : parser.furthest();
    }

    private static String describe(IntervalSet viable) {
        List<String> choices = new ArrayList<>();
        IntervalSet rest = viable;
        if (viable.contains(SqlLexer.CASE) && viable.contains(SqlLexer.PLUS)) {
            choices.add("an expression");
            rest = rest.subtract(EXPRESSIONS);
        } else if (viable.contains(SqlLexer.WORD)) {
            choices.add("a name");
            rest = rest.subtract(LABELS.subtract(viable).isNil() ? LABELS : NAMES);
        }
        boolean operators = rest.contains(SqlLexer.IS) || rest.contains(SqlLexer.PLUS);
        if (operators) {
            choices.add("an operator");
        }
        for (int type : rest.toArray()) {
            // A parenthesis or a string would make a call or a literal of the name before it, which is rarely meant.
            boolean continuesExpression = type == SqlLexer.STRING || CONTINUATIONS.contains(spelling(type));
            if (type != SqlLexer.SEMICOLON && !(operators && continuesExpression)) {
                choices.add(kind(type));
            }
        }
        if (rest.contains(SqlLexer.SEMICOLON)) {
            choices.add(kind(SqlLexer.SEMICOLON));
        }
        String last = choices.isEmpty() ? "something else" : choices.removeLast();
        return choices.isEmpty() ? last : String.join(", ", choices) + " or " + last;
    }

    private String describe(Token token) {
        return switch (token.getType()) {
            case SqlLexer.WORD, SqlLexer.NUMBER, SqlLexer.UNIT, SqlLexer.PARAMETER ->
                secretive ? kind(token.getType()) : '"' + shorten(token.getText()) + '"';
            case SqlLexer.STRAY -> {
                int character = token.getText().codePointAt(0);
                yield character > ' ' && character <= '~'
                        ? "the character " + token.getText()
                        : "the character U+%04X".formatted(character);
            }
            default -> kind(token.getType());
        };
    }

    private static String kind(int type) {
        return switch (type) {
            case Token.EOF, SqlLexer.SEMICOLON -> "the end of the statement";
            case SqlLexer.STRING -> "a string";
            case SqlLexer.NUMBER -> "a number";
            case SqlLexer.WORD -> "a name";
            case SqlLexer.QUOTED_NAME -> "a name in double quotes";
            case SqlLexer.PARAMETER -> "a parameter";
            case SqlLexer.UNIT -> "a unit of time";
            default -> LABELS.contains(type) ? spelling(type) : '"' + spelling(type) + '"';
        };
    }

    /** The one text that a token can have, or nothing if it has many. */
    private static String spelling(int type) {
        String literal = SqlLexer.VOCABULARY.getLiteralName(type);
        return literal == null ? "" : literal.substring(1, literal.length() - 1);
    }

    private static String upperCase(Token token) {
        return token.getText().toUpperCase(Locale.ROOT);
    }

    private static String shorten(String text) {
        return text.length() <= LONGEST_ECHO ? text : text.substring(0, LONGEST_ECHO) + "...";
    }

    private static IntervalSet firstTokens(int rule) {
        ATN grammar = BoundedParser._ATN;
        return grammar.nextTokens(grammar.ruleToStartState[rule]);
    }

    private static RavelException error(Token token, String reason) {
        return new RavelException(ErrorCode.SYNTAX_ERROR, Tokens.position(token), reason);
    }
}

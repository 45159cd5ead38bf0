package dev.ravelsql.parser;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.antlr.SqlLexer;
import dev.ravelsql.parser.antlr.SqlParser.NamesContext;
import dev.ravelsql.parser.tree.Identifier;
import dev.ravelsql.parser.tree.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** What single tokens mean. */
final class Tokens {
    private Tokens() {}

    static Position position(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    static Position position(ParserRuleContext rule) {
        return position(rule.getStart());
    }

    /** A token's text, less the quotes of a string or a name. */
    static String text(Token token) {
        String text = token.getText();
        return switch (token.getType()) {
            case SqlLexer.STRING -> text.substring(1, text.length() - 1).replace("''", "'");
            case SqlLexer.QUOTED_NAME -> text.substring(1, text.length() - 1).replace("\"\"", "\"");
            case SqlLexer.NUMBER -> text.replace("_", "");
            default -> text;
        };
    }

    static String text(TerminalNode node) {
        return text(node.getSymbol());
    }

    static String lowerCase(Token token) {
        return text(token).toLowerCase(Locale.ROOT);
    }

    static Identifier identifier(Token token) {
        String text = text(token);
        if (text.isEmpty()) {
            throw new RavelException(ErrorCode.SYNTAX_ERROR, position(token), "A name can't be empty.");
        }
        return new Identifier(position(token), text, token.getType() == SqlLexer.QUOTED_NAME);
    }

    static Identifier identifier(ParserRuleContext name) {
        return identifier(name.getStart());
    }

    static List<Identifier> identifiers(List<? extends ParserRuleContext> names) {
        return names.stream().map(Tokens::identifier).toList();
    }

    static QualifiedName name(dev.ravelsql.parser.antlr.SqlParser.QualifiedNameContext name) {
        List<Identifier> parts = new ArrayList<>();
        parts.add(identifier(name.identifier()));
        name.label().forEach(label -> parts.add(identifier(label)));
        return new QualifiedName(parts);
    }

    static List<Identifier> names(@Nullable NamesContext names) {
        return names == null ? List.of() : identifiers(names.label());
    }
}

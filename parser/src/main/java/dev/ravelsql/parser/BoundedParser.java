package dev.ravelsql.parser;

import java.util.Optional;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The generated parser, made to stop at the first error and to refuse deep recursion. */
final class BoundedParser extends dev.ravelsql.parser.antlr.SqlParser {
    /** More rules than one level of nesting enters, so that this guard refuses nothing within the stated limit. */
    private static final int RULES_PER_LEVEL = 8;

    private int depth;

    BoundedParser(TokenSource tokens) {
        super(new CommonTokenStream(tokens));
        removeErrorListeners();
        setErrorHandler(new BailErrorStrategy());
        getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    Optional<StatementContext> tryStatement() {
        try {
            return Optional.of(singleStatement().statement());
        } catch (ParseCancellationException _) {
            return Optional.empty();
        }
    }

    /** The index of the last token looked at. Tokens are read on demand, so after a failure it is the one at fault. */
    int furthest() {
        return getTokenStream().size() - 1;
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
        descend();
        super.enterRule(context, state, rule);
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        descend();
        super.enterRecursionRule(context, state, rule, precedence);
    }

    @Override
    public void exitRule() {
        depth--;
        super.exitRule();
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        depth--;
        super.unrollRecursionContexts(parent);
    }

    private void descend() {
        if (++depth > RULES_PER_LEVEL * SqlParser.MAX_DEPTH) {
            throw Nesting.tooDeep(Tokens.position(getCurrentToken()));
        }
    }
}

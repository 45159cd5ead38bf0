package dev.ravelsql.cli;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.cli.format.Format;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Script;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Optional;

/** Runs each statement of a script as soon as its semicolon arrives. */
final class ScriptRunner {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Engine engine;
    private final Streams streams;
    private final Format format;
    private final boolean timer;
    private final boolean shell;

    /** A shell prompts, and goes on after an error. */
    ScriptRunner(Engine engine, Streams streams, Format format, boolean timer, boolean shell) {
        this.engine = engine;
        this.streams = streams;
        this.format = format;
        this.timer = timer;
        this.shell = shell;
    }

    /** Gives false if an error ended the script. */
    boolean run(Reader script) throws IOException, OutputFailure {
        Script splitter = new Script();
        char[] buffer = new char[8192];
        prompt("End a statement with a semicolon. Ctrl-D leaves.\nravel> ");
        boolean first = true;
        for (int count = script.read(buffer); count >= 0; count = script.read(buffer)) {
            String text = new String(buffer, 0, count);
            for (Script.Part statement :
                    splitter.add(first && text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text)) {
                if (!execute(statement)) {
                    return false;
                }
            }
            first = false;
            prompt(splitter.isMidStatement() ? "  ...> " : "ravel> ");
        }
        prompt("\n");
        Optional<Script.Part> last = splitter.finish();
        return last.isEmpty() || execute(last.get());
    }

    /** Gives whether to go on. */
    private boolean execute(Script.Part statement) throws OutputFailure {
        long start = System.nanoTime();
        try {
            write(statement);
        } catch (RavelException e) {
            // In a shell, nobody counts the lines of earlier statements.
            Optional<Position> place = shell ? e.position() : Optional.of(statement.locate(e));
            streams.err().println(ErrorReport.of(e, place, statement.text()));
            return shell;
        } catch (IOException e) {
            throw new OutputFailure(e);
        } catch (UncheckedIOException e) {
            throw new OutputFailure(requireNonNull(e.getCause()));
        }
        if (timer) {
            streams.err().println(String.format(Locale.ROOT, "Time: %.3f ms", (System.nanoTime() - start) / 1e6));
        }
        return true;
    }

    private void write(Script.Part statement) throws IOException {
        try (Result result = engine.query(statement.text())) {
            format.write(result, streams.out());
        } finally {
            streams.out().flush();
        }
    }

    private void prompt(String text) {
        if (shell) {
            streams.err().print(text);
            streams.err().flush();
        }
    }

    /** Standard output took no more. */
    static final class OutputFailure extends Exception {
        private static final long serialVersionUID = 1;

        OutputFailure(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }
}

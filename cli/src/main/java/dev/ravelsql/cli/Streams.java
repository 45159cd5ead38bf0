package dev.ravelsql.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * The command's standard streams, which are UTF-8 whatever the locale.
 *
 * @param terminal whether a person is at both ends
 */
record Streams(InputStream in, Writer out, PrintWriter err, boolean terminal) {
    static Streams of(InputStream in, OutputStream out, OutputStream err, boolean terminal) {
        return new Streams(
                in,
                new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16),
                new PrintWriter(err, true, UTF_8),
                terminal);
    }
}

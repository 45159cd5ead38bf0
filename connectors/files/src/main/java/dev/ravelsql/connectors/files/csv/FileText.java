package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.error.ErrorCode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/**
 * A file's text, after any lines that the options skip, and then a line of {@link #END}. The parser lets a quote that
 * is never closed swallow the rest of a file, and that shows in the end mark not coming out as a record of its own.
 */
final class FileText extends Reader {
    static final String END = "\uFFFF";

    private static final int BUFFER = 64 << 10;

    private final OpenFile file;
    private final CsvFormat format;
    private final Reader text;
    private final Reader end = Reader.of("\n" + END);
    private int linesToSkip;
    private boolean started;
    private boolean afterReturn;

    FileText(OpenFile file, CsvFormat format) throws IOException {
        this.file = file;
        this.format = format;
        this.linesToSkip = format.skip().orElse(0);
        InputStream bytes = isCompressed(file) ? new GZIPInputStream(file.stream(0), BUFFER) : file.stream(0);
        this.text = new BufferedReader(
                new InputStreamReader(bytes, format.encoding().newDecoder()), BUFFER);
    }

    static boolean isCompressed(OpenFile file) {
        return file.name().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    @Override
    public int read(char[] target, int offset, int length) throws IOException {
        file.context().cancellation().check();
        try {
            if (!started) {
                started = true;
                text.mark(1);
                if (text.read() != '\uFEFF') {
                    text.reset();
                }
            }
            // A skipped line is passed on empty, so that the parser still counts it.
            while (linesToSkip > 0) {
                int next = text.read();
                boolean ends = next == '\r' || (next == '\n' && !afterReturn);
                afterReturn = next == '\r';
                if (next < 0) {
                    linesToSkip = 0;
                } else if (ends) {
                    linesToSkip--;
                    target[offset] = (char) next;
                    return 1;
                }
            }
            int count = text.read(target, offset, length);
            return count < 0 ? end.read(target, offset, length) : count;
        } catch (CharacterCodingException e) {
            throw file.failure(
                    ErrorCode.CORRUPT_DATA,
                    "it is not valid " + format.encoding()
                            + " text. Name its encoding, as in read_csv(..., encoding := 'windows-1252') or 'UTF-16'");
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}

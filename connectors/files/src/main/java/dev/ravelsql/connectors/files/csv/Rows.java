package dev.ravelsql.connectors.files.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The data rows of a file, each checked to be as wide as the table. */
final class Rows implements AutoCloseable {
    private static final int LONGEST_FOOTER = 20;

    private final OpenFile file;
    private final CsvFormat format;
    private final Shape shape;
    private final FileText text;
    private final Iterator<Line> lines;

    /** Reading ahead is what tells the last rows from the others. */
    private final Deque<Line> ahead = new ArrayDeque<>();

    private long lastLine;
    private long previousRow;
    private boolean ended;
    private boolean totalsAreData;
    private long characters;

    Rows(OpenFile file, CsvFormat format, Shape shape) throws IOException {
        this.file = file;
        this.format = format;
        this.shape = shape;
        this.text = new FileText(file, format);
        this.lines = shape.dialect().split(text);
    }

    @Nullable
    Line next() {
        int footer = format.footerRows().orElse(0);
        while (!ended && ahead.size() <= footer + 1) {
            readLine();
        }
        if (ahead.size() <= footer) {
            return null;
        }
        Line row = ahead.removeFirst();
        if (format.footerRows().isEmpty()) {
            refuseFooter(row);
        }
        int width = shape.names().size();
        if (row.cells().size() < width ? !format.nullPadding() : row.extent() > width) {
            String advice = row.cells().size() < width
                    ? "Fill short rows with read_csv(..., null_padding := true), or"
                    : "A value that holds the delimiter needs quotes. Otherwise";
            throw file.failure(
                    ErrorCode.CORRUPT_DATA,
                    "line %d has %d fields where the table has %d, split at %s. %s see the options delimiter, skip and footer"
                            .formatted(row.number(), row.cells().size(), width, shape.spelledDelimiter(), advice));
        }
        for (String cell : row.cells()) {
            characters += cell.length() + 1;
        }
        return row;
    }

    /** About how long the rows given so far were. */
    long characters() {
        return characters;
    }

    private void refuseFooter(Line row) {
        boolean total = !totalsAreData && Footers.isTotal(row);
        boolean note = shape.names().size() > 1 && Footers.startsNote(row, row.number() > previousRow + 1);
        previousRow = row.number();
        if ((total || note) && characters > 0 && onlyFooterIsLeft()) {
            throw file.failure(
                    ErrorCode.INVALID_ARGUMENT,
                    "line %d looks like a %s below the table. Leave out the rows from there on with read_csv(..., footer := %d), or keep them with footer := 0"
                            .formatted(row.number(), total ? "total" : "note", ahead.size() + 1));
        }
        totalsAreData |= total;
    }

    private boolean onlyFooterIsLeft() {
        while (ahead.size() < LONGEST_FOOTER && ahead.stream().allMatch(Footers::continuesFooter)) {
            if (ended) {
                return true;
            }
            readLine();
        }
        return false;
    }

    private void readLine() {
        Line line;
        try {
            line = lines.next();
            ended = !lines.hasNext();
        } catch (CsvParseException e) {
            if (e.getCause() instanceof RavelException failure) {
                throw failure;
            }
            throw file.failure(
                    ErrorCode.CORRUPT_DATA,
                    "a row soon after line %d has a stray quote (see the option quote), or more than %d fields or %d characters"
                            .formatted(lastLine, Dialect.MOST_CELLS, Dialect.MOST_CHARACTERS));
        }
        lastLine = line.number();
        if (ended && !line.cells().equals(List.of(FileText.END))) {
            throw file.failure(ErrorCode.CORRUPT_DATA, "a quote in the row on line " + lastLine + " is never closed");
        }
        if (!ended && line.number() > shape.lastHeaderLine()) {
            ahead.addLast(line);
        }
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}

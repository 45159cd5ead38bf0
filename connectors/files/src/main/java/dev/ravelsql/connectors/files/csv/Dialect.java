package dev.ravelsql.connectors.files.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * How text splits into cells.
 *
 * @param spaced whether blanks stand between delimiters and quotes, which takes a slower parser
 */
record Dialect(char delimiter, char quote, boolean spaced) {
    static final int MOST_CELLS = 16_384;
    static final int MOST_CHARACTERS = 16 << 20;

    /** Blank records are left out. */
    Iterator<Line> split(Reader text) {
        return CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .commentCharacter('\0')
                .trimWhitespacesAroundQuotes(spaced)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .maxBufferSize(MOST_CHARACTERS)
                .build(new LineBuilder(), text)
                .iterator();
    }

    private static final class LineBuilder extends CsvCallbackHandler<Line> {
        private List<String> cells = new ArrayList<>();
        private long number;
        private long characters;

        @Override
        protected void beginRecord(long line) {
            cells = new ArrayList<>(cells.size());
            number = line;
            characters = 0;
        }

        @Override
        protected void addField(char[] buffer, int offset, int length, boolean quoted) {
            String cell = new String(buffer, offset, length);
            cells.add(quoted ? cell : cell.strip());
            characters += cells.getLast().length();
            if (cells.size() > MOST_CELLS || characters > MOST_CHARACTERS) {
                throw new IllegalStateException("the record is too large");
            }
        }

        @Override
        protected RecordType getRecordType() {
            return characters == 0 ? RecordType.EMPTY : RecordType.DATA;
        }

        @Override
        protected int getFieldCount() {
            return cells.size();
        }

        @Override
        protected void setComment(char[] buffer, int offset, int length) {}

        @Override
        protected void setEmpty() {}

        @Override
        protected Line buildRecord() {
            return new Line(number, cells);
        }
    }
}

package dev.ravelsql.cli.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV with a header. NULL is an empty field, and the empty string is a pair of quotes. */
final class CsvOutput {
    private static final String FORMULA_STARTS = "=+-@\t\r";
    private static final Pattern SIGNED_NUMBER = Pattern.compile("[+-]\\d++(\\.\\d++)?([eE][+-]?\\d++)?");

    private CsvOutput() {}

    static void write(List<Field> columns, Iterator<Row> rows, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(QuoteStrategies.EMPTY)
                .build(out);
        try {
            csv.writeRecord(
                    columns.stream().map(column -> defuse(column.name())).toList());
            @Nullable String[] fields = new String[columns.size()];
            while (rows.hasNext()) {
                Row row = rows.next();
                for (int column = 0; column < fields.length; column++) {
                    String text = row.getString(column);
                    fields[column] =
                            text != null && columns.get(column).type() == Primitive.VARCHAR ? defuse(text) : text;
                }
                csv.writeRecord(fields);
            }
        } finally {
            csv.flush();
        }
    }

    /** An apostrophe keeps a spreadsheet from running text as a formula. */
    private static String defuse(String text) {
        boolean formula = !text.isEmpty()
                && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
                && !SIGNED_NUMBER.matcher(text).matches();
        return formula ? "'" + text : text;
    }
}

package dev.ravelsql.cli.format;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Aligned columns for a person. The first rows set the widths, and a later, wider value widens its column. */
final class TableOutput {
    private static final int MEASURED_ROWS = 1000;
    /** A longer value is shown whole, but other rows are not padded to match it. */
    private static final int WIDEST_COLUMN = 120;

    private final List<Field> columns;
    private final Writer out;
    private final int[] widths;

    TableOutput(List<Field> columns, Writer out) {
        this.columns = columns;
        this.out = out;
        this.widths = new int[columns.size()];
    }

    void write(Iterator<Row> rows) throws IOException {
        String[] header = measure(column -> columns.get(column).name());
        List<String[]> first = new ArrayList<>();
        while (first.size() < MEASURED_ROWS && rows.hasNext()) {
            first.add(measure(rows.next()));
        }
        writeLine(header);
        out.write(Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "-", "-\n")));
        for (String[] cells : first) {
            writeLine(cells);
        }
        long count = first.size();
        for (; rows.hasNext(); count++) {
            writeLine(measure(rows.next()));
        }
        out.write("(" + count + (count == 1 ? " row)\n\n" : " rows)\n\n"));
    }

    private String[] measure(Row row) {
        return measure(column -> Objects.requireNonNullElse(row.getString(column), "NULL"));
    }

    private String[] measure(IntFunction<String> text) {
        String[] cells = new String[widths.length];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = TerminalText.escape(text.apply(column));
            widths[column] = Math.clamp(TerminalText.width(cells[column]), widths[column], WIDEST_COLUMN);
        }
        return cells;
    }

    private void writeLine(String[] cells) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int column = 0; column < cells.length; column++) {
            int padding = Math.max(0, widths[column] - TerminalText.width(cells[column]));
            line.append(column == 0 ? " " : " | ");
            if (columns.get(column).type().isNumeric()) {
                line.repeat(' ', padding).append(cells[column]);
            } else {
                line.append(cells[column]).repeat(' ', column == cells.length - 1 ? 0 : padding);
            }
        }
        out.append(line.append('\n'));
    }
}

package dev.ravelsql.cli.format;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;

/** The choices of {@code --format}. Each writes rows as they come, in bounded memory. */
public enum Format {
    TABLE,
    CSV,
    JSON,
    NONE;

    public void write(Result result, Writer out) throws IOException {
        if (this == NONE) {
            result.drain();
            return;
        }
        Iterator<Row> rows = result.iterator();
        // Most failures come before the first row, and then not even a header is written.
        if (rows.hasNext() || !result.columns().isEmpty()) {
            write(result.columns(), rows, out);
        }
    }

    private void write(List<Field> columns, Iterator<Row> rows, Writer out) throws IOException {
        switch (this) {
            case TABLE -> new TableOutput(columns, out).write(rows);
            case CSV -> CsvOutput.write(columns, rows, out);
            case JSON -> JsonOutput.write(columns, rows, out);
            case NONE -> {}
        }
    }
}

package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.connectors.files.FileConnector;
import dev.ravelsql.connectors.files.Format;
import dev.ravelsql.core.spi.Options;

/** Reads delimited text. FastCSV splits it; the dialect, the header and the types are found here. */
public final class CsvConnector extends FileConnector {
    public CsvConnector() {
        super("csv", "(csv|tsv)(\\.gz)?", CsvFormat.OPTIONS, "");
    }

    @Override
    protected Format format(Options options) {
        return CsvFormat.of(options);
    }
}

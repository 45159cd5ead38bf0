package dev.ravelsql.connectors.files.csv;

import java.util.List;

/**
 * Where a file's table is.
 *
 * @param lastHeaderLine data rows start on later lines
 */
record Shape(Dialect dialect, long lastHeaderLine, List<String> names) {
    String spelledDelimiter() {
        return dialect.delimiter() == '\t' ? "tabs" : "'" + dialect.delimiter() + "'";
    }
}

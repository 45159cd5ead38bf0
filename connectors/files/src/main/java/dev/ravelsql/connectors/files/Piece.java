package dev.ravelsql.connectors.files;

import java.util.Map;

/**
 * Rows of a file that can be read apart from the rest, such as a row group.
 *
 * @param rows an estimate
 * @param summaries by the file's column number, for the columns of which anything is known
 */
public record Piece(double rows, Map<Integer, Summary> summaries) {
    public Piece {
        summaries = Map.copyOf(summaries);
    }

    Summary summary(int column) {
        return summaries.getOrDefault(column, Summary.UNKNOWN);
    }
}

package dev.ravelsql.connectors.files.csv;

import java.util.List;

/**
 * One record, which may span lines. Cells that were not quoted are stripped.
 *
 * @param number of the line on which it starts, from 1
 */
record Line(long number, List<String> cells) {
    /** A cell past the end is empty. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** How many cells there are up to the last that is not empty. */
    int extent() {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isEmpty()) {
            extent--;
        }
        return extent;
    }

    int filled() {
        return (int) cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
}

package dev.ravelsql.engine.output;

import dev.ravelsql.core.batch.Batch;
import java.util.Arrays;

/** A batch copied to the heap, an array to a column, so that its rows outlive the query and no close can harm them. */
public final class Page {
    public static final Page EMPTY = new Page(0, new Values[0]);

    private final int rows;
    private final Values[] columns;

    private Page(int rows, Values[] columns) {
        this.rows = rows;
        this.columns = columns;
    }

    public static Page copyOf(Batch batch) {
        int rows = (int) batch.box().cells();
        Values[] columns = new Values[batch.columns().size()];
        Arrays.setAll(columns, column -> Values.copyOf(batch.column(column), rows));
        return new Page(rows, columns);
    }

    public int rows() {
        return rows;
    }

    public Values column(int index) {
        return columns[index];
    }
}

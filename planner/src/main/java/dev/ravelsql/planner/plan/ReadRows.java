package dev.ravelsql.planner.plan;

import dev.ravelsql.core.spi.RowTable;
import dev.ravelsql.core.type.Field;
import java.util.List;

/** Reads some columns of a table of ordinary rows. The filters above it reach the table at run time. */
public record ReadRows(RowTable table, List<Integer> columns) implements PlanNode.Leaf {
    public ReadRows {
        columns = List.copyOf(columns);
    }

    @Override
    public List<Field> fields() {
        return columns.stream().map(table.fields()::get).toList();
    }
}

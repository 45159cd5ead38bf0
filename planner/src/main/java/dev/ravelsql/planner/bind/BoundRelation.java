package dev.ravelsql.planner.bind;

import dev.ravelsql.core.spi.Column;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.Optional;

/** A plan, and what names can mean each of its columns. */
public record BoundRelation(PlanNode plan, List<NamedColumn> columns) {
    public BoundRelation {
        columns = List.copyOf(columns);
    }

    /**
     * A column that a query can name.
     *
     * @param table the name of its relation, any tail of which may qualify it
     * @param source the table's column, if it is one unchanged
     */
    public record NamedColumn(List<String> table, String name, DataType type, Optional<Column> source) {}
}

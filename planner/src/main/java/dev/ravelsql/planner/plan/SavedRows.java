package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** All that the {@link WithRows} of this slot kept. */
public record SavedRows(int slot, List<Field> fields) implements PlanNode.Leaf {
    public SavedRows {
        fields = List.copyOf(fields);
    }
}

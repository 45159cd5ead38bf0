package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** Runs a query once and keeps its rows, for each {@link SavedRows} of this slot in {@code body} to read. */
public record WithRows(int slot, PlanNode query, PlanNode body) implements PlanNode {
    @Override
    public List<Field> fields() {
        return body.fields();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(query, body);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new WithRows(slot, inputs.get(0), inputs.get(1));
    }
}

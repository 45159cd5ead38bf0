package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** Orders all rows. Ties keep the input's order. */
public record Sort(PlanNode input, List<SortKey> keys) implements PlanNode {
    public Sort {
        keys = List.copyOf(keys);
    }

    @Override
    public List<Field> fields() {
        return input.fields();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Sort(inputs.getFirst(), keys);
    }
}

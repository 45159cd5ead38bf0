package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** All rows of each input in turn. The inputs have the same types, and the first names the columns. */
public record Union(List<PlanNode> inputs) implements PlanNode {
    public Union {
        inputs = List.copyOf(inputs);
    }

    @Override
    public List<Field> fields() {
        return inputs.getFirst().fields();
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Union(inputs);
    }
}

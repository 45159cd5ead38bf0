package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** Skips {@code offset} rows, then gives at most {@code count}; {@code Long.MAX_VALUE} is no limit. */
public record Limit(PlanNode input, long offset, long count) implements PlanNode {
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
        return new Limit(inputs.getFirst(), offset, count);
    }
}

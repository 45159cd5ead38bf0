package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** The first {@code count} rows that a {@link Sort} would give, without holding the rest. */
public record TopN(PlanNode input, List<SortKey> keys, long count) implements PlanNode {
    public TopN {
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
        return new TopN(inputs.getFirst(), keys, count);
    }
}

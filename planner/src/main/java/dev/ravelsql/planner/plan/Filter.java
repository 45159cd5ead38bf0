package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;

/** Keeps the rows for which every condition is TRUE. The conditions may be tried in any order. */
public record Filter(PlanNode input, List<Expr> conditions) implements PlanNode {
    public Filter {
        conditions = List.copyOf(conditions);
    }

    /** The input itself if there are no conditions. */
    public static PlanNode over(PlanNode input, List<Expr> conditions) {
        return conditions.isEmpty() ? input : new Filter(input, conditions);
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
        return new Filter(inputs.getFirst(), conditions);
    }
}

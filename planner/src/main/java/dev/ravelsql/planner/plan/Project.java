package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.stream.IntStream;

/** Computes a column from each expression. */
public record Project(PlanNode input, List<Expr> expressions, List<String> names) implements PlanNode {
    public Project {
        expressions = List.copyOf(expressions);
        names = List.copyOf(names);
    }

    @Override
    public List<Field> fields() {
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Field(names.get(i), expressions.get(i).type()))
                .toList();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(input);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Project(inputs.getFirst(), expressions, names);
    }
}

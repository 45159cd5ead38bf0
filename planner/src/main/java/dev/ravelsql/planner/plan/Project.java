package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.expression.Expr;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Computes a column from each expression. */
public record Project(PlanNode input, List<Expr> expressions, List<String> names) implements PlanNode {
    public Project {
        expressions = List.copyOf(expressions);
        names = List.copyOf(names);
    }

    /** Gives some of its input's columns, under their own names. */
    public static Project picking(PlanNode input, List<Integer> columns) {
        List<Field> fields = input.fields();
        List<Expr> expressions = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (int column : columns) {
            expressions.add(new Expr.ColumnRef(column, fields.get(column).type()));
            names.add(fields.get(column).name());
        }
        return new Project(input, expressions, names);
    }

    /** Whether it computes nothing. */
    public boolean onlyPicks() {
        return expressions.stream().allMatch(Expr.ColumnRef.class::isInstance);
    }

    @Override
    public List<Field> fields() {
        Field[] fields = new Field[names.size()];
        Arrays.setAll(fields, i -> new Field(names.get(i), expressions.get(i).type()));
        return List.of(fields);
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

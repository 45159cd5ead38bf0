package dev.ravelsql.planner.cost;

import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A guess at the rows of a plan node. It is at least one, so that a product of guesses still says something. */
public record Estimate(double rows, List<Spread> columns) {
    static final double MOST_ROWS = 1e100;

    private static final Map<String, Integer> CYCLES = Map.of(
            "quarter",
            4,
            "month",
            12,
            "week",
            53,
            "day",
            31,
            "dayofyear",
            366,
            "dayofweek",
            7,
            "hour",
            24,
            "minute",
            60);

    public Estimate {
        rows = Math.clamp(rows, 1, MOST_ROWS);
        columns = List.copyOf(columns);
    }

    Estimate withRows(double newRows) {
        return new Estimate(newRows, columns);
    }

    /** So many rows, with more columns after these. */
    Estimate beside(List<Spread> more, double newRows) {
        List<Spread> all = new ArrayList<>(columns);
        all.addAll(more);
        return new Estimate(newRows, all);
    }

    /** The values of an expression over these rows. */
    public Spread spread(Expr expression) {
        if (expression instanceof Expr.ColumnRef column) {
            return columns.get(column.index());
        }
        String name = Calls.name(expression);
        if (name.endsWith("cast")
                && expression.type().isNumeric()
                && expression.children().getFirst().type().isNumeric()) {
            return spread(expression.children().getFirst());
        }
        if (!expression.isDeterministic()) {
            return Spread.atMost(rows);
        }
        Spread inputs = Spread.together(
                expression.columns().distinct().mapToObj(columns::get).toList());
        if (name.equals("date_part")
                && expression.children().getFirst() instanceof Expr.Constant(Value.Text part, var _)) {
            name = part.value();
        }
        Integer most = expression.type() == Primitive.BOOLEAN ? Integer.valueOf(2) : CYCLES.get(name);
        return most == null
                ? new Spread(inputs.domain(), false, inputs.sourceRows(), Double.NaN, Double.NaN)
                : Spread.counted(Math.min(most, inputs.domain()), inputs.sourceRows());
    }

    List<Spread> spreads(List<Expr> expressions) {
        return expressions.stream().map(this::spread).toList();
    }

    /** The rows that meet all conditions. Each narrows its column for the next, so the two ends of a range add up. */
    public Estimate where(List<Expr> conditions) {
        Estimate estimate = this;
        for (Expr condition : conditions) {
            estimate = Selectivity.apply(estimate, condition);
        }
        return estimate;
    }
}

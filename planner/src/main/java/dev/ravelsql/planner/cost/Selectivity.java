package dev.ravelsql.planner.cost;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What fraction of rows a condition keeps, if values are spread evenly and columns are independent. */
public final class Selectivity {
    private static final double OF_UNKNOWN = 0.25;
    private static final double OF_EQUALITY = 0.2;
    private static final double OF_PATTERN = 0.1;
    private static final double OF_NULL = 0.05;

    /** A table this small is likely a list of things, each with its own name. */
    private static final double LIST_ROWS = 100;

    /** The values that a comparison with a constant leaves of a column whose range is known. */
    private record Range(double min, double max, double fraction) {}

    private Selectivity() {}

    static Estimate apply(Estimate input, Expr condition) {
        double fraction = of(condition, input);
        int[] read = condition.columns().distinct().toArray();
        if (read.length != 1) {
            return input.withRows(input.rows() * fraction);
        }
        Spread old = input.columns().get(read[0]);
        Range range = range(condition, input).orElse(new Range(old.min(), old.max(), fraction));
        List<Spread> columns = new ArrayList<>(input.columns());
        columns.set(read[0], old.narrowed(fraction, range.min(), range.max()));
        return new Estimate(input.rows() * fraction, columns);
    }

    public static double of(Expr condition, Estimate input) {
        List<Expr> operands = condition.children();
        return switch (condition) {
            case Expr.Constant constant -> constant.equals(Expr.Constant.of(true)) ? 1 : 0;
            case Expr.Logic logic -> {
                boolean and = logic.connective() == Expr.Connective.AND;
                double product = 1;
                for (Expr term : operands) {
                    product *= and ? of(term, input) : 1 - of(term, input);
                }
                yield and ? product : 1 - product;
            }
            case Expr.Coalesce _ -> of(operands.getFirst(), input);
            case Expr.ColumnRef _, Expr.Parameter _, Expr.Case _ -> 0.5;
            case Expr.Call _ ->
                switch (Calls.name(condition)) {
                    case "not" -> 1 - of(operands.getFirst(), input);
                    case "=" -> ofEquality(operands.get(0), operands.get(1), input);
                    case "<>", "is distinct from" -> 1 - ofEquality(operands.get(0), operands.get(1), input);
                    case "in" ->
                        Math.min(0.9, (operands.size() - 1) * ofEquality(operands.get(0), operands.get(1), input));
                    case "is null" -> OF_NULL;
                    case "is not null" -> 1 - OF_NULL;
                    case "like", "ilike" -> OF_PATTERN;
                    default -> range(condition, input).map(Range::fraction).orElse(OF_UNKNOWN);
                };
        };
    }

    private static double ofEquality(Expr left, Expr right, Estimate input) {
        if (isFixed(left) == isFixed(right)) {
            return ofKey(input.spread(left), input.spread(right));
        }
        Expr varying = isFixed(left) ? right : left;
        Spread spread = input.spread(varying);
        // Whole numbers that span as many values as there are rows are likely a key.
        boolean known = spread.counted()
                || spread.sourceRows() <= LIST_ROWS
                || (Spread.isWhole(varying.type()) && !Double.isNaN(spread.min()));
        return Math.max(1 / spread.domain(), known ? 0 : OF_EQUALITY);
    }

    /** Of all pairs of rows, the fraction in which two keys are equal. */
    static double ofKey(Spread left, Spread right) {
        return 1 / left.sharedDomain(right);
    }

    private static boolean isFixed(Expr expression) {
        return !expression.contains(Expr.ColumnRef.class::isInstance);
    }

    private static Optional<Range> range(Expr condition, Estimate input) {
        String name = Calls.name(condition);
        if (!Calls.isComparison(condition) || name.equals("=") || name.equals("<>")) {
            return Optional.empty();
        }
        List<Expr> operands = condition.children();
        boolean flipped = operands.getFirst() instanceof Expr.Constant;
        Expr varying = operands.get(flipped ? 1 : 0);
        if (!(operands.get(flipped ? 0 : 1) instanceof Expr.Constant(Value value, DataType type))) {
            return Optional.empty();
        }
        Spread spread = input.spread(varying);
        double bound = Spread.number(type, value);
        double step = Spread.isWhole(varying.type()) ? 1 : 0;
        double excluded = name.endsWith("=") ? 0 : step;
        boolean below = name.startsWith("<") != flipped;
        double min = below ? spread.min() : Math.max(spread.min(), bound + excluded);
        double max = below ? Math.min(spread.max(), bound - excluded) : spread.max();
        double fraction = (max - min + step) / (spread.max() - spread.min() + step);
        return Double.isFinite(fraction)
                ? Optional.of(new Range(min, max, Math.clamp(fraction, 1 / spread.domain(), 1)))
                : Optional.empty();
    }
}

package dev.ravelsql.exec.scan;

import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.grid.IndexRanges;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.kernels.Comparison;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.LongUnaryOperator;

/** A comparison of an ascending coordinate with a constant, which a binary search answers without a pass. */
record SortedAxis(SharedColumn coordinate, Comparison comparison, long bound) {
    private static final Map<String, Comparison> COMPARISONS = Map.of(
            "=", Comparison.EQUAL,
            "<", Comparison.LESS,
            "<=", Comparison.LESS_OR_EQUAL,
            ">", Comparison.GREATER,
            ">=", Comparison.GREATER_OR_EQUAL);

    static Optional<SortedAxis> searchOf(Expr predicate, GridReader grid) {
        if (!(predicate instanceof Expr.Call(ScalarFunction function, List<Expr> sides))) {
            return Optional.empty();
        }
        return Optional.ofNullable(COMPARISONS.get(function.signature().name()))
                .flatMap(comparison -> of(sides.get(0), comparison, sides.get(1), grid)
                        .or(() -> of(sides.get(1), comparison.flip(), sides.get(0), grid)));
    }

    private static Optional<SortedAxis> of(Expr left, Comparison comparison, Expr right, GridReader grid) {
        if (left instanceof Expr.ColumnRef(int index, DataType type)
                && right instanceof Expr.Constant(Value.Int(long bound), DataType boundType)
                && type.equals(boundType)
                && type != IntegerType.UBIGINT
                && grid.table().columns().get(index).array().isAscending()) {
            return Optional.of(new SortedAxis(grid.coordinate(index), comparison, bound));
        }
        return Optional.empty();
    }

    IndexRanges narrow(IndexRanges positions, MemoryAccount memory) {
        try (SharedColumn.Reader reader = coordinate.new Reader();
                Scratch scratch = new Scratch(memory)) {
            LongUnaryOperator valueAt =
                    ordinal -> reader.read(Selection.of(positions.slice(ordinal, ordinal + 1)), scratch)
                            .getLong(0);
            long less = firstWhere(positions.count(), ordinal -> valueAt.applyAsLong(ordinal) >= bound);
            long lessOrEqual = firstWhere(positions.count(), ordinal -> valueAt.applyAsLong(ordinal) > bound);
            long from = comparison.whenLess() < 0 ? 0 : comparison.whenEqual() < 0 ? less : lessOrEqual;
            long to =
                    comparison.whenGreater() < 0 ? positions.count() : comparison.whenEqual() < 0 ? lessOrEqual : less;
            return positions.slice(from, to);
        }
    }

    private static long firstWhere(long count, LongPredicate test) {
        long low = 0;
        long high = count;
        while (low < high) {
            long middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}

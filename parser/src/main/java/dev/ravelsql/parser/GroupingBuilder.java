package dev.ravelsql.parser;

import static dev.ravelsql.parser.Tokens.position;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.antlr.SqlParser.GroupKeyContext;
import dev.ravelsql.parser.tree.Expression;
import dev.ravelsql.parser.tree.SelectBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a GROUP BY clause out as its grouping sets. */
final class GroupingBuilder {
    private static final int MOST_SETS = 1024;
    private static final int MOST_KEYS_IN_ALL_SETS = 500_000;

    private final Nesting nesting;
    private final ExpressionBuilder expressions;
    private final Position position;
    private final List<Expression> keys = new ArrayList<>();

    GroupingBuilder(Nesting nesting, ExpressionBuilder expressions, Position position) {
        this.nesting = nesting;
        this.expressions = expressions;
        this.position = position;
    }

    SelectBlock.GroupBy build(List<GroupKeyContext> elements) {
        List<List<Integer>> sets = product(elements.stream().map(this::sets).toList());
        return new SelectBlock.GroupBy(keys, sets);
    }

    private List<List<Integer>> sets(GroupKeyContext context) {
        if (context.SETS() != null) {
            List<List<Integer>> sets = new ArrayList<>();
            for (GroupKeyContext inner : context.groupKey()) {
                sets.addAll(nesting.within(position(inner), () -> sets(inner)));
                requireFew(sets.size());
            }
            return sets;
        }
        if (context.expression() == null) {
            return List.of(List.of());
        }
        Expression key = expressions.build(context.expression());
        return switch (key) {
            case Expression.Call call when call.name().equals("rollup") -> rollup(call.arguments());
            case Expression.Call call
            when call.name().equals("cube") ->
                product(call.arguments().stream()
                        .map(unit -> List.of(add(unit), List.<Integer>of()))
                        .toList());
            default -> List.of(add(key));
        };
    }

    private List<List<Integer>> rollup(List<Expression> units) {
        requireFew(units.size() + 1L);
        List<Integer> all = new ArrayList<>();
        List<Integer> ends = new ArrayList<>(List.of(0));
        for (Expression unit : units) {
            all.addAll(add(unit));
            ends.add(all.size());
        }
        return ends.reversed().stream().map(end -> all.subList(0, end)).toList();
    }

    /** Every way to take one set from each factor. */
    private List<List<Integer>> product(List<List<List<Integer>>> factors) {
        long count = 1;
        for (List<List<Integer>> factor : factors) {
            count *= factor.size();
            requireFew(count);
        }
        List<List<Integer>> sets = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            List<Integer> set = new ArrayList<>();
            long stride = count;
            for (List<List<Integer>> factor : factors) {
                stride /= factor.size();
                set.addAll(factor.get((int) (number / stride % factor.size())));
            }
            sets.add(set);
        }
        return sets;
    }

    private List<Integer> add(Expression unit) {
        int first = keys.size();
        keys.addAll(unit instanceof Expression.Row row ? row.fields() : List.of(unit));
        return IntStream.range(first, keys.size()).boxed().toList();
    }

    private void requireFew(long sets) {
        if (sets > MOST_SETS || sets * keys.size() > MOST_KEYS_IN_ALL_SETS) {
            throw new RavelException(
                    ErrorCode.LIMIT_EXCEEDED,
                    position,
                    "GROUP BY has more than " + MOST_SETS + " grouping sets, or its sets times its keys are more than "
                            + MOST_KEYS_IN_ALL_SETS + ". Those are the limits.");
        }
    }
}

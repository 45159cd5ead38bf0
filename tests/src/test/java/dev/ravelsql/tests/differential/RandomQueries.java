package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.differential.Scope.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes queries that have one right answer: an ORDER BY always goes on until it tells any two rows apart. */
final class RandomQueries {
    private static final List<String> EXACT_AGGREGATES = List.of(
            "COUNT(*)",
            "COUNT([;DISTINCT ]{ANY})",
            "[MIN;MAX]({ANY})",
            "SUM([;;DISTINCT ]{INTEGER})",
            "SUM([;;DISTINCT ]{REAL})");

    private static final List<String> ROUNDED_AGGREGATES = List.of(
            "AVG([;;DISTINCT ][{REAL};{real};{INTEGER}])",
            "[VAR_POP;VAR_SAMP;STDDEV_POP;STDDEV_SAMP]([;;DISTINCT ][{REAL};{real};{INTEGER}])",
            "[AVG;MAX](SQRT(ABS({REAL}::DOUBLE)))",
            "AVG({real}::DOUBLE * COS(RADIANS({REAL}::DOUBLE)))",
            "MAX({real} * {real})");

    private final Dice dice;
    private final Scope scope;

    RandomQueries(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
    }

    String next() {
        return dice.oneIn(3) ? projection() : aggregation();
    }

    private String projection() {
        List<String> outputs = dice.some(1, 4, () -> expressions().any(2));
        return select(dice.oneIn(3) ? "DISTINCT " : "", outputs) + order(outputs.size());
    }

    private String aggregation() {
        List<String> keys = dice.some(0, 3, () -> expressions().any(1));
        List<String> outputs = new ArrayList<>(keys);
        outputs.addAll(dice.some(keys.isEmpty() ? 1 : 0, 2, () -> aggregate(EXACT_AGGREGATES)));
        int exact = outputs.size();
        outputs.addAll(dice.some(0, 2, () -> aggregate(ROUNDED_AGGREGATES)));
        String sql = select("", outputs);
        if (!keys.isEmpty()) {
            String prefix = dice.pick("", "o");
            sql += " GROUP BY "
                    + IntStream.rangeClosed(1, keys.size())
                            .mapToObj(i -> prefix + i)
                            .collect(Collectors.joining(", "));
        }
        if (dice.oneIn(5)) {
            sql += expressions().fill(" HAVING [COUNT(*);SUM({real});MAX({INTEGER})] [>;<=;<>] [0;1;3]", 1);
        }
        return sql + order(exact);
    }

    private String aggregate(List<String> templates) {
        RandomExpressions expressions = dice.oneIn(4) ? expressions() : new RandomExpressions(dice, scope);
        String call = expressions.fill(dice.pick(templates).replace("{ANY}", expressions.any(2)), 1);
        return dice.oneIn(4) ? call + " FILTER (WHERE " + expressions().of(Kind.BOOLEAN, 1) + ")" : call;
    }

    private String select(String quantifier, List<String> outputs) {
        Scope filtered = scope;
        for (int terms = dice.between(0, dice.pick(List.of(1, 1, 2, 3))); terms > 0; terms--) {
            filtered = filtered.where(expressions().of(Kind.BOOLEAN, dice.between(0, 2)));
        }
        return filtered.select(IntStream.range(0, outputs.size())
                .mapToObj(i -> (i == 0 ? quantifier : "") + outputs.get(i) + " AS o" + (i + 1))
                .toList());
    }

    private String order(int exactOutputs) {
        if (dice.oneIn(2)) {
            return "";
        }
        String keys = dice
                .shuffled(IntStream.rangeClosed(1, exactOutputs).boxed().toList())
                .stream()
                .map(i -> dice.pick("", "o")
                        + i
                        + dice.pick("", " DESC")
                        + dice.pick("", "", " NULLS FIRST", " NULLS LAST"))
                .collect(Collectors.joining(", "));
        return " ORDER BY " + keys
                + dice.pick("", " LIMIT 1", " LIMIT 10", " LIMIT 7 OFFSET 3", " LIMIT 20000", " OFFSET 5");
    }

    private RandomExpressions expressions() {
        return new RandomExpressions(dice, scope.narrowed(dice));
    }
}

package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.differential.Scope.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes joins, subqueries, set operations, grouping sets and windows. Each keeps the columns {@code y}, {@code x}, {@code
 * v} and {@code n}, so they nest. Their {@code order by} is in lower case, as it does not order the result.
 */
final class RandomRelations {
    private static final List<String> COMMON = List.of("y", "x", "v", "n");

    private final Dice dice;
    private final Tables tables;

    RandomRelations(Dice dice, Tables tables) {
        this.dice = dice;
        this.tables = tables;
    }

    Scope next() {
        return switch (dice.between(0, 9)) {
            case 0, 1 -> window();
            default ->
                over(
                        dice.oneIn(3)
                                ? tables.nested(over(small()), Map.of())
                                : tables.part(dice.pick("air", "mask", "sites")));
        };
    }

    private Scope small() {
        return tables.part(dice.pick("mask", "sites"));
    }

    private Scope over(Scope input) {
        return switch (dice.between(0, 9)) {
            case 0, 1, 2, 3 -> join(input, small());
            case 4, 5, 6 -> subquery(input);
            case 7 -> setOperation(input);
            case 8 -> groupingSets(input);
            default -> commonTableReadTwice(input);
        };
    }

    private Scope join(Scope left, Scope right) {
        String kind = dice.pick("INNER", "LEFT", "LEFT", "RIGHT", "FULL", "FULL", "SEMI", "ANTI", "CROSS", ",");
        if (kind.equals("CROSS") || kind.equals(",")) {
            return left.join(kind.equals(",") ? ", " : " CROSS JOIN ", right, "")
                    .where(link(left, right));
        }
        List<String> using = dice.shuffled(COMMON).subList(0, dice.oneIn(4) ? dice.between(1, 2) : 0);
        Scope joined = left.join(
                " " + kind + " JOIN ",
                right,
                using.isEmpty() ? " ON " + link(left, right) : " USING (" + String.join(", ", using) + ")");
        if (kind.equals("SEMI") || kind.equals("ANTI")) {
            return new Scope(joined.from(), left.columns());
        }
        Stream<Column> merged = using.stream().map(name -> left.column(name).as(name));
        return new Scope(
                joined.from(), Stream.concat(joined.columns().stream(), merged).toList());
    }

    /** A condition on both sides. */
    private String link(Scope left, Scope right) {
        List<String> terms = new ArrayList<>();
        for (String name : dice.shuffled(COMMON).subList(0, dice.between(1, 2))) {
            terms.add(left.column(name).sql()
                    + dice.pick(" = ", " = ", " = ", " = ", " = 1 + ", " IS NOT DISTINCT FROM ", " < ", " >= ", " <> ")
                    + right.column(name).sql());
        }
        if (dice.oneIn(3)) {
            terms.add(tables.condition(dice.pick(List.of(left, right, left.join(", ", right, "")))));
        }
        return "(" + String.join(dice.oneIn(6) ? ") OR (" : ") AND (", terms).transform(all -> "(" + all + ")") + ")";
    }

    private Scope subquery(Scope outer) {
        Scope table = dice.oneIn(6) ? subquery(small()) : small();
        Scope inner = table.where(dice.oneIn(3) ? tables.condition(table) : link(outer, table));
        String name = dice.pick(COMMON);
        String ours = outer.column(name).sql();
        String theirs = inner.column(name).sql();
        String scalar = "("
                + inner.select(List.of(dice.pick("MIN(%s)", "MAX(%s)", "SUM(%s)", "COUNT(%s)", "COUNT(*) + 1")
                        .formatted(theirs)))
                + ")";
        String test = dice.pick(
                dice.pick("", "NOT ") + "EXISTS (" + inner.select(List.of("1")) + ")",
                ours + dice.pick(" IN (", " NOT IN (") + inner.select(List.of(theirs)) + ")",
                ours + dice.pick(" = ", " < ", " >= ") + scalar);
        return switch (dice.between(0, 5)) {
            case 0 -> tables.nested(outer, Map.of("v", Column.computed(scalar, "DOUBLE")));
            case 1 -> tables.nested(outer, Map.of("n", Column.computed(test, "INTEGER")));
            case 2 -> outer.where("(" + test + " OR " + tables.condition(outer) + ")");
            default -> outer.where(test);
        };
    }

    /** Rows are made coarse, so that the sides have some in common and each has duplicates. */
    private Scope setOperation(Scope first) {
        Function<Scope, String> rows = scope -> scope.select(List.of(
                scope.column("y").sql() + " AS y", "FLOOR(" + scope.column("x").sql() + ") AS x",
                "FLOOR(" + scope.column("v").sql() + " / 16) AS v",
                        scope.column("n").sql() + " % 2 AS n"));
        String others = dice
                .some(
                        1,
                        2,
                        () -> dice.pick(" UNION", " UNION", " INTERSECT", " EXCEPT")
                                + dice.pick(" ", " ALL ")
                                + rows.apply(small()))
                .stream()
                .collect(Collectors.joining());
        return new Scope(
                        "(" + rows.apply(first) + others + ")",
                        COMMON.stream().map(first::column).toList())
                .as(tables.alias());
    }

    private Scope groupingSets(Scope input) {
        String y = input.column("y").sql();
        String x = input.column("x").sql();
        Map<String, Column> outputs = new TreeMap<>(Map.of(
                "y", input.column("y"),
                "x", input.column("x"),
                "v",
                        Column.computed(
                                dice.pick("SUM(", "MIN(", "COUNT(DISTINCT ")
                                        + input.column("v").sql() + ")",
                                "DOUBLE"),
                "n", Column.computed(dice.pick("COUNT(*)", "GROUPING(" + x + ", " + y + ")"), "BIGINT")));
        String sets = dice.pick(
                "ROLLUP (%1$s, %2$s)",
                "CUBE (%1$s, %2$s)", "%2$s, ROLLUP (%1$s)", "GROUPING SETS ((%1$s), (%2$s), (), (%1$s))");
        return tables.nested(input, outputs, " GROUP BY " + sets.formatted(y, x));
    }

    private Scope commonTableReadTwice(Scope input) {
        String name = tables.alias();
        List<Column> columns = COMMON.stream().map(input::column).toList();
        Scope common = new Scope(name, columns);
        Scope left = common.as(tables.alias());
        Scope right = common.as(tables.alias());
        Scope body = tables.nested(
                left.where("EXISTS (" + right.where(link(left, right)).select(List.of("1")) + ")"), Map.of());
        String query = "(WITH %s AS (%s) %s)"
                .formatted(name, input.select(columns.stream().map(Column::sql).toList()), body.select(List.of("*")));
        return new Scope(query, columns).as(tables.alias());
    }

    /** Functions that tell tied rows apart are used only where the coordinates leave no ties. */
    Scope window() {
        String name = dice.pick("air", "sea", "mask");
        Scope table = tables.part(name);
        List<String> axes = dice.shuffled(RelatedGrids.AXES.get(name));
        boolean total = tables.hasUniqueCoordinates(name) && !dice.oneIn(3);
        int partitioning = dice.oneIn(3) ? dice.between(0, axes.size() - 1) : axes.size() - 1;
        List<String> ordering =
                total ? axes.subList(partitioning, axes.size()) : List.of(dice.pick("y", "x", "v", "n"));
        String partition = partitioning == 0 ? "" : "PARTITION BY " + String.join(", ", axes.subList(0, partitioning));
        String ordered = partition
                + ordering.stream()
                        .map(key -> key + dice.pick("", "", " DESC", " NULLS FIRST"))
                        .collect(Collectors.joining(", ", " order by ", ""));
        String template = total
                ? dice.pick(
                        "[LAG;LEAD](VALUE[;;, 2;, 1, 0]) OVER (%1$s)",
                        "[ROW_NUMBER();NTILE(3)] OVER (%1$s)",
                        "[SUM;MIN;MAX;COUNT](VALUE) OVER (%1$s)",
                        "[SUM;SUM;MIN;MAX;COUNT;FIRST_VALUE;LAST_VALUE](VALUE) OVER (%1$s ROWS BETWEEN [UNBOUNDED;1;2] PRECEDING AND "
                                + "[CURRENT ROW;1 PRECEDING;1 FOLLOWING;UNBOUNDED FOLLOWING])")
                : dice.pick(
                        "[RANK;DENSE_RANK]() OVER (%1$s)",
                        "[SUM;MAX;COUNT](VALUE) OVER (%1$s[; RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING])",
                        "[SUM;MIN;COUNT](VALUE) OVER (%2$s)");
        RandomExpressions expressions = new RandomExpressions(dice, table);
        Function<String, String> call = value -> expressions
                .fill(template, 0)
                .replace("VALUE)", value + ")")
                .replace("VALUE,", value + ",")
                .formatted(ordered, partition);
        return dice.oneIn(5)
                ? tables.nested(
                        table,
                        new TreeMap<>(COMMON.stream().collect(Collectors.toMap(key -> key, table::column))),
                        " QUALIFY " + call.apply("v") + " <= 2")
                : tables.nested(
                        table,
                        Map.of(
                                "s",
                                Column.computed(call.apply("v"), "DOUBLE"),
                                "w",
                                Column.computed(call.apply("n"), "BIGINT")));
    }
}

package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.differential.Scope.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes the joins that the grid rules are for. */
final class GridJoins {
    private static final List<String> PLANE = List.of("y", "x");
    private static final List<String> CUBE = List.of("t", "y", "x");

    private final Dice dice;
    private final Tables tables;

    GridJoins(Dice dice, Tables tables) {
        this.dice = dice;
        this.tables = tables;
    }

    /** A join that can be aligned, unless a coordinate has duplicates. */
    Scope aligned() {
        Scope air = tables.part("air");
        return switch (dice.between(0, 9)) {
            case 0 -> join(air, tables.part(dice.pick("sea", "air")), CUBE, List.of());
            case 1 -> join(air, tables.part("mask"), PLANE, List.of());
            case 2 -> {
                Scope other = tables.part(dice.pick("sea", "air"));
                String shift = dice.pick(" + INTERVAL 6 HOUR", " - INTERVAL 12 HOUR");
                yield dice.oneIn(2)
                        ? join(air, other, PLANE, List.of(equal(sql(other, "t"), sql(air, "t") + shift)))
                        : join(
                                air,
                                other,
                                List.of("t", "y"),
                                List.of(equal(sql(other, "x"), dice.pick("0.25 + ", "0.75 - ") + sql(air, "x"))));
            }
            case 3 -> {
                Scope forecast = tables.part("forecast");
                String valid = "%s + %s * INTERVAL 1 HOUR".formatted(sql(forecast, "t"), sql(forecast, "ahead"));
                yield join(forecast, air, PLANE, List.of(equal(sql(air, "t"), valid)));
            }
            case 4 -> byHour(air, tables.part("normal"));
            case 5 -> {
                Scope aloft = tables.table("aloft");
                yield join(air, aloft, CUBE, List.of(sql(aloft, "z") + " = " + dice.between(0, 1)));
            }
            case 6 -> {
                Scope other = tables.part("sea");
                yield join(
                        air,
                        other,
                        List.of("t"),
                        List.of(equal(sql(air, "y"), sql(other, "x")), equal(sql(air, "x"), sql(other, "y"))));
            }
            case 7 -> byHour(air, grouped(tables.part(dice.pick("air", "sea")), List.of("h", "y", "x")));
            case 8 -> {
                List<String> keys = dice.shuffled(CUBE).subList(0, dice.between(1, 2));
                yield join(air, grouped(tables.part(dice.pick("air", "aloft")), keys), keys, List.of());
            }
            default ->
                join(
                        tables.nested(join(air, tables.part("sea"), CUBE, List.of()), Map.of()),
                        tables.part("mask"),
                        PLANE,
                        List.of());
        };
    }

    /** A dense aggregate, to be filtered or grouped again. */
    Scope groups() {
        return grouped(
                tables.part("air"),
                dice.shuffled(List.of("h", "t", "y", "x", "lat")).subList(0, dice.between(1, 3)));
    }

    /** A grid and a small table, by points or by ranges. */
    Scope withSmallTable() {
        Scope grid = tables.part(dice.pick("air", "mask"));
        Scope sites = dice.oneIn(2) ? tables.part("sites") : listedSites();
        if (dice.oneIn(2)) {
            return join(grid, sites, dice.oneIn(4) ? List.of("x") : PLANE, List.of());
        }
        return join(
                grid,
                sites,
                List.of(),
                PLANE.stream()
                        .map(axis -> dice.pick(
                                        "%1$s BETWEEN %2$s - 0.25 AND %2$s + 0.5",
                                        "%1$s >= %2$s AND %1$s < %2$s + 1", "ABS(%1$s - %2$s) <= 0.25")
                                .formatted(sql(grid, axis), sql(sites, axis)))
                        .toList());
    }

    /** A grid under a predicate of several axes, or of a coordinate that varies over two. */
    Scope masked() {
        Scope grid = tables.table(dice.pick("air", "forecast"));
        return grid.where(dice.pick(
                        "%1$s + %2$s < 1",
                        "(%1$s - 0.5) * (%1$s - 0.5) + %2$s * %2$s <= 0.5",
                        "(%1$s < 0.25 OR %2$s > 0.5)",
                        "(%3$s > '2020-01-01 06:00:00' OR %1$s = %2$s)",
                        "%4$s BETWEEN -2 AND 6",
                        "(%4$s > %1$s OR %4$s IS NULL)")
                .formatted(sql(grid, "y"), sql(grid, "x"), sql(grid, "t"), sql(grid, "lat")));
    }

    /** A whole query. It shows a variable only where its order leaves no ties. */
    String orderedByAxes() {
        String name = dice.pick("air", "sea", "mask", "aloft");
        Scope table = tables.table(name);
        List<String> all = RelatedGrids.AXES.get(name);
        List<String> keys = (dice.oneIn(2) ? all : dice.shuffled(all)).subList(0, dice.oneIn(4) ? 1 : all.size());
        List<String> outputs = new ArrayList<>(keys);
        if (keys.size() == all.size() && tables.hasUniqueCoordinates(name)) {
            outputs.add(dice.pick("v", "n", "w"));
        }
        return (dice.oneIn(2) ? table.where(tables.condition(table)) : table).select(outputs) + " ORDER BY "
                + keys.stream()
                        .map(key -> key + dice.pick("", "", " DESC", " DESC NULLS FIRST"))
                        .collect(Collectors.joining(", "))
                + dice.pick("", "", " LIMIT 1", " LIMIT 17", " LIMIT 9 OFFSET 4");
    }

    private Scope listedSites() {
        List<String> rows = dice.some(
                1,
                6,
                () -> "(%s, %s, %d)"
                        .formatted(
                                dice.between(-1, 4) / 4.0 + "::FLOAT",
                                dice.pick("0", "0.25", "0.5", "1", "NULL") + "::FLOAT",
                                dice.between(0, 2)));
        Scope listed = new Scope(
                "(VALUES " + String.join(", ", rows) + ") AS listed (y, x, n)",
                List.of(
                        Column.computed("y", "FLOAT").as("y"),
                        Column.computed("x", "FLOAT").as("x"),
                        Column.computed("n", "INTEGER").as("n")));
        return tables.nested(listed, Map.of());
    }

    private Scope grouped(Scope input, List<String> keys) {
        Map<String, Column> outputs = new LinkedHashMap<>();
        keys.forEach(
                key -> outputs.put(key, key.equals("h") ? Column.computed(hour(input), "BIGINT") : input.column(key)));
        String grouping =
                outputs.values().stream().map(Column::sql).collect(Collectors.joining(", ", " GROUP BY ", ""));
        outputs.put("v", Column.computed(dice.pick("SUM", "MAX") + "(" + sql(input, "v") + ")", "DOUBLE"));
        outputs.put("n", Column.computed("COUNT(" + dice.pick("*", sql(input, "v")) + ")", "BIGINT"));
        return tables.nested(input, outputs, grouping + dice.pick("", "", "", " HAVING COUNT(*) > 1"));
    }

    private Scope byHour(Scope grid, Scope normal) {
        return join(grid, normal, PLANE, List.of(equal(hour(grid), sql(normal, "h"))));
    }

    private static String hour(Scope grid) {
        return "date_part('hour', " + sql(grid, "t") + ")";
    }

    /** Joins on the columns that {@code shared} names and on {@code more}, in any of the forms that SQL has. */
    private Scope join(Scope left, Scope right, List<String> shared, List<String> more) {
        List<String> terms = new ArrayList<>(more);
        shared.forEach(name -> terms.add(equal(sql(left, name), sql(right, name))));
        if (dice.oneIn(6)) {
            terms.add(tables.condition(left.join(", ", right, "")));
        }
        String condition = String.join(" AND ", dice.shuffled(terms));
        String ending = terms.size() == shared.size() && dice.oneIn(2)
                ? " USING (" + String.join(", ", shared) + ")"
                : " ON " + condition;
        return switch (dice.between(0, 9)) {
            case 0 -> left.join(", ", right, "").where(condition);
            case 1 -> right.join(", ", left, "").where(condition);
            case 2, 3 -> left.join(" JOIN ", right, ending);
            case 4 -> right.join(" JOIN ", left, ending);
            case 5, 6, 7 -> left.join(" LEFT JOIN ", right, ending);
            case 8 -> right.join(dice.pick(" RIGHT JOIN ", " LEFT JOIN "), left, ending);
            default ->
                left.where(dice.pick("", "NOT ") + "EXISTS ("
                        + right.where(condition).select(List.of("1")) + ")");
        };
    }

    private String equal(String a, String b) {
        return dice.oneIn(2) ? a + " = " + b : b + " = " + a;
    }

    private static String sql(Scope scope, String name) {
        return scope.column(name).sql();
    }
}

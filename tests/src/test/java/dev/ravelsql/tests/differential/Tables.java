package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.differential.Scope.Column;
import dev.ravelsql.tests.differential.Scope.Kind;
import java.util.Map;
import java.util.TreeMap;

/** Hands out the related grids, and subqueries over them, each under an alias of its own. */
final class Tables {
    private final Dice dice;
    private final RelatedGrids grids;
    private int aliases;

    Tables(Dice dice, RelatedGrids grids) {
        this.dice = dice;
        this.grids = grids;
    }

    String alias() {
        return "r" + aliases++;
    }

    boolean hasUniqueCoordinates(String table) {
        return grids.hasUniqueCoordinates(table);
    }

    Scope table(String name) {
        return Scope.of(name, grids.grids().get(name), dice).as(alias());
    }

    /** The table, or now and then some of its rows. */
    Scope part(String name) {
        Scope table = table(name);
        return dice.oneIn(4) ? nested(table.where(condition(table)), Map.of()) : table;
    }

    String condition(Scope scope) {
        return new RandomExpressions(dice, scope.narrowed(dice)).of(Kind.BOOLEAN, dice.between(0, 1));
    }

    /** A subquery of the first column of each name, and some more. */
    Scope nested(Scope scope, Map<String, Column> more) {
        Map<String, Column> outputs = new TreeMap<>(more);
        dice.shuffled(scope.columns()).forEach(column -> outputs.putIfAbsent(column.name(), column));
        return nested(scope, outputs, "");
    }

    /** A subquery of these outputs, sometimes by way of a common table. {@code rest} follows its WHERE clause. */
    Scope nested(Scope scope, Map<String, Column> outputs, String rest) {
        String query = scope.select(outputs.entrySet().stream()
                        .map(output -> output.getValue().sql() + " AS " + output.getKey())
                        .toList())
                + rest;
        return new Scope(
                        dice.oneIn(4)
                                ? "(WITH %1$s AS (%2$s) SELECT * FROM %1$s)".formatted(alias(), query)
                                : "(" + query + ")",
                        outputs.entrySet().stream()
                                .map(output -> output.getValue().as(output.getKey()))
                                .toList())
                .as(alias());
    }
}

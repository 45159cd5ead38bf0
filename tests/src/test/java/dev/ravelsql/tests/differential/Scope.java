package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a FROM clause offers to the rest of a query. A join or a subquery is one more way to make a scope. */
record Scope(String from, List<Column> columns) {
    enum Kind {
        INTEGER,
        REAL,
        TEXT,
        TIME,
        BOOLEAN
    }

    /**
     * @param axes the dimensions that it varies along
     * @param literals values that it holds, in order, so that predicates hit
     */
    record Column(String sql, String type, Set<String> axes, List<String> literals) {
        Kind kind() {
            return switch (type) {
                case "FLOAT", "DOUBLE" -> Kind.REAL;
                case "VARCHAR" -> Kind.TEXT;
                case "TIMESTAMP" -> Kind.TIME;
                case "BOOLEAN" -> Kind.BOOLEAN;
                default -> Kind.INTEGER;
            };
        }
    }

    static Scope of(String table, Grid grid, Dice dice) {
        return new Scope(
                table,
                grid.columns().stream()
                        .map(variable -> column(grid, variable, dice))
                        .toList());
    }

    private static Column column(Grid grid, Variable variable, Dice dice) {
        String type = variable.encoding().sqlType();
        List<String> literals =
                dice.some(12, 12, () -> grid.cell(variable, dice.between(0, grid.cellCount() - 1))).stream()
                        .sorted()
                        .map(cell -> literal(type, variable.encoding().text(cell)))
                        .toList();
        return new Column(
                variable.name(),
                type,
                variable.dimensions().stream().map(Dimension::name).collect(Collectors.toSet()),
                literals);
    }

    private static String literal(String type, @Nullable String text) {
        if (text == null) {
            return "NULL";
        }
        return switch (type) {
            case "VARCHAR" -> "'" + text + "'";
            case "TIMESTAMP" -> "TIMESTAMP '" + text + "'";
            case "BOOLEAN" -> text.equals("1") ? "TRUE" : "FALSE";
            default -> text;
        };
    }

    List<Column> columnsOf(Kind kind) {
        return columns.stream().filter(column -> column.kind() == kind).toList();
    }

    /** The columns that vary along no axis but those of one column: often one axis, sometimes a few, sometimes all. */
    Scope narrowed(Dice dice) {
        Set<String> axes = dice.pick(columns).axes();
        return new Scope(
                from,
                columns.stream()
                        .filter(column -> axes.containsAll(column.axes()))
                        .toList());
    }
}

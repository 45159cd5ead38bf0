package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a FROM clause offers to the rest of a query. A join or a subquery is one more way to make a scope.
 *
 * @param conditions what the WHERE clause must hold
 */
record Scope(String from, List<Column> columns, List<String> conditions) {
    Scope(String from, List<Column> columns) {
        this(from, columns, List.of());
    }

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
        /** Of an expression that gives small numbers. */
        static Column computed(String sql, String type) {
            return new Column(
                    "CAST(" + sql + " AS " + type + ")", type, Set.of("computed"), List.of("0", "1", "2", "5"));
        }

        Column as(String other) {
            return new Column(other, type, axes, literals);
        }

        /** Without its table. */
        String name() {
            return sql.substring(sql.lastIndexOf('.') + 1);
        }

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

    /** The same table, with its columns under an alias. */
    Scope as(String alias) {
        return new Scope(
                from + " AS " + alias,
                columns.stream()
                        .map(column -> column.as(alias + "." + column.name()))
                        .toList());
    }

    Column column(String name) {
        return columns.stream()
                .filter(column -> column.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    Scope where(String condition) {
        return new Scope(
                from,
                columns,
                Stream.concat(conditions.stream(), Stream.of(condition)).toList());
    }

    /** The columns and conditions of both, with {@code how} between the two and {@code after} after them. */
    Scope join(String how, Scope right, String after) {
        return new Scope(
                from + how + right.from + after,
                Stream.concat(columns.stream(), right.columns.stream()).toList(),
                Stream.concat(conditions.stream(), right.conditions.stream()).toList());
    }

    String select(List<String> outputs) {
        return "SELECT " + String.join(", ", outputs) + " FROM " + from
                + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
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

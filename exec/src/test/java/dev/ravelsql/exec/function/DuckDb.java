package dev.ravelsql.exec.function;

import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** DuckDB, as the oracle for an expression over every combination of its operands' values. */
final class DuckDb implements AutoCloseable {
    /** The outcome for one combination, given as an index into each operand. A failure reads as NULL. */
    record Row(List<Integer> choice, String type, String text) {}

    private final Connection connection;
    private final Map<Operand, String> tables = new HashMap<>();

    DuckDb() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", "1");
        connection = DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    /** Runs a template that has a {@code %s} for each operand. Gives no rows if DuckDB refuses the types. */
    List<Row> evaluate(String template, List<Operand> operands) throws SQLException {
        StringJoiner from = new StringJoiner(", ");
        StringJoiner ids = new StringJoiner(", ");
        List<String> terms = new ArrayList<>();
        for (Operand operand : operands) {
            String alias = "o" + terms.size();
            from.add(table(operand) + " " + alias);
            ids.add(alias + ".id");
            terms.add(operand.argument().literal() ? literal(operand) : alias + ".v");
        }
        String sql = "SELECT typeof(%1$s), try(%1$s)::VARCHAR, %2$s FROM %3$s"
                .formatted(template.formatted(terms.toArray()), ids, from);
        List<Row> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Integer> choice = new ArrayList<>();
                for (int index = 0; index < operands.size(); index++) {
                    choice.add(result.getInt(3 + index));
                }
                rows.add(new Row(choice, result.getString(1), Objects.requireNonNullElse(result.getString(2), "NULL")));
            }
        } catch (SQLException e) {
            if (!e.getMessage().contains("Binder Error") && !e.getMessage().contains("Not implemented")) {
                throw new SQLException(sql, e);
            }
        }
        return rows;
    }

    private String table(Operand operand) throws SQLException {
        String name = tables.get(operand);
        if (name == null) {
            name = "t" + tables.size();
            String rows = IntStream.range(0, operand.values().size())
                    .mapToObj(id -> "(" + id + ", "
                            + typed(operand.type(), operand.values().get(id)) + ")")
                    .collect(Collectors.joining(", "));
            try (Statement statement = connection.createStatement()) {
                statement.execute("CREATE TABLE " + name + " AS FROM (VALUES " + rows + ") r(id, v)");
            }
            tables.put(operand, name);
        }
        return name;
    }

    private static String literal(Operand operand) {
        String text = ValueText.format(operand.type(), operand.values().getFirst());
        if (operand.type() == Primitive.VARCHAR) {
            return "'" + text + "'";
        }
        return operand.type().isNumeric()
                ? "(" + text + ")"
                : typed(operand.type(), operand.values().getFirst());
    }

    private static String typed(DataType type, Value value) {
        return (value instanceof Value.Null ? "NULL" : "'" + ValueText.format(type, value) + "'") + "::" + type;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}

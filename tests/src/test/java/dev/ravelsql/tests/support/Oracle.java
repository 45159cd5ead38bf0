package dev.ravelsql.tests.support;

import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Rows.Cell;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** An in-memory DuckDB that holds grids as flattened rows. */
public final class Oracle implements AutoCloseable {
    private final DuckDBConnection connection;

    public Oracle() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("threads", "1");
        connection = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    public Connection connection() {
        return connection;
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    public void load(String table, Grid grid) throws SQLException {
        List<Variable> columns = grid.columns();
        execute("CREATE TABLE staging (" + list(columns, "\"%s\" VARCHAR") + ")");
        try (DuckDBAppender appender = connection.createAppender("main", "staging")) {
            for (int row = 0; row < grid.cellCount(); row++) {
                appender.beginRow();
                for (Variable column : columns) {
                    appender.append(column.encoding().text(grid.cell(column, row)));
                }
                appender.endRow();
            }
        }
        execute("CREATE TABLE %s AS SELECT %s FROM staging; DROP TABLE staging"
                .formatted(table, list(columns, "\"%1$s\"::%2$s AS \"%1$s\"")));
    }

    private static String list(List<Variable> columns, String format) {
        return columns.stream()
                .map(column -> format.formatted(column.name(), column.encoding().sqlType()))
                .collect(Collectors.joining(", "));
    }

    public Rows query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            var columns = result.getMetaData();
            List<List<Cell>> rows = new ArrayList<>();
            while (result.next()) {
                List<Cell> row = new ArrayList<>();
                for (int i = 1; i <= columns.getColumnCount(); i++) {
                    boolean time = columns.getColumnType(i) == Types.TIMESTAMP;
                    row.add(Cell.of(time ? result.getObject(i, LocalDateTime.class) : result.getObject(i)));
                }
                rows.add(row);
            }
            return new Rows(rows);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}

package dev.ravelsql.jmh.compare;

import dev.ravelsql.jmh.query.Query;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.duckdb.DuckDBConnection;

/** DuckDB on the same rows as Parquet. */
record DuckDb(Path folder, Timing timing) implements Peer {
    static DuckDBConnection connect() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        return (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    @Override
    public String name() {
        return "DuckDB";
    }

    @Override
    public Outcome measure(Query query) throws IOException, SQLException {
        try (DuckDBConnection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET threads = " + timing.threads());
            // Like Ravel, it may keep metadata between runs, but no data.
            statement.execute("SET parquet_metadata_cache = true; SET enable_external_file_cache = false");
            statement.execute("CREATE SCHEMA era5");
            for (ParquetTable table : ParquetTable.ALL) {
                statement.execute("CREATE VIEW %s AS FROM '%s'".formatted(table.name(), table.file(folder)));
            }
            // executeQuery returns once the whole result is in columns, as Ravel's is in Arrow and xarray's in NumPy.
            double millis = timing.medianMillis(
                    () -> statement.executeQuery(query.select()).close());
            List<Double> answer = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery(query.select())) {
                int last = rows.getMetaData().getColumnCount();
                while (rows.next()) {
                    answer.add(rows.getDouble(last));
                }
            }
            return new Outcome(millis, answer);
        }
    }
}

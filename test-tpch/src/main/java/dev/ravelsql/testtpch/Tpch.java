package dev.ravelsql.testtpch;

import io.trino.tpch.CustomerGenerator;
import io.trino.tpch.Distributions;
import io.trino.tpch.LineItemGenerator;
import io.trino.tpch.NationGenerator;
import io.trino.tpch.OrderGenerator;
import io.trino.tpch.PartGenerator;
import io.trino.tpch.PartSupplierGenerator;
import io.trino.tpch.RegionGenerator;
import io.trino.tpch.SupplierGenerator;
import io.trino.tpch.TextPool;
import io.trino.tpch.TpchColumnType;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** The TPC-H tables in a folder, a Parquet file each. */
public record Tpch(Path folder) {
    public static final int QUERIES = 22;

    private static final int TEXT_BYTES_AT_SCALE_ONE = 300 << 20;

    /** Has DuckDB write the files, with its defaults, unless they are there. */
    public static Tpch in(Path folder, double scale, Connection duckDb) throws IOException, SQLException {
        Tpch tpch = new Tpch(folder);
        if (TpchTable.getTables().stream().allMatch(table -> Files.exists(tpch.file(table)))) {
            return tpch;
        }
        Files.createDirectories(folder);
        Distributions words = Distributions.getDefaultDistributions();
        // Comments are cut from one long text, which takes seconds to make at its standard size.
        TextPool text = new TextPool((int) (TEXT_BYTES_AT_SCALE_ONE * Math.min(scale, 1)), words);
        Map<TpchTable<?>, Iterable<? extends TpchEntity>> tables = Map.of(
                TpchTable.CUSTOMER, new CustomerGenerator(scale, 1, 1, words, () -> text),
                TpchTable.ORDERS, new OrderGenerator(scale, 1, 1, words, () -> text),
                TpchTable.LINE_ITEM, new LineItemGenerator(scale, 1, 1, words, () -> text),
                TpchTable.PART, new PartGenerator(scale, 1, 1, words, () -> text),
                TpchTable.PART_SUPPLIER, new PartSupplierGenerator(scale, 1, 1, () -> text),
                TpchTable.SUPPLIER, new SupplierGenerator(scale, 1, 1, words, () -> text),
                TpchTable.NATION, new NationGenerator(words, () -> text),
                TpchTable.REGION, new RegionGenerator(words, () -> text));
        for (var table : tables.entrySet()) {
            tpch.write(table.getKey(), table.getValue(), duckDb);
        }
        return tpch;
    }

    /** Statements that give each file its table's name, in Ravel or DuckDB. */
    public List<String> views() {
        return TpchTable.getTables().stream()
                .map(table -> "CREATE VIEW %s AS SELECT * FROM '%s'".formatted(table.getTableName(), file(table)))
                .toList();
    }

    /** The statements of a query, counted from 1. The last gives the answer. */
    public static List<String> query(int number) throws IOException {
        try (InputStream in =
                Objects.requireNonNull(TpchTable.class.getResourceAsStream("queries/q" + number + ".sql"))) {
            return List.of(new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .replaceAll("(?m)^--.*$", "")
                    .strip()
                    .split(";\\s*"));
        }
    }

    private Path file(TpchTable<?> table) {
        return folder.resolve(table.getTableName() + ".parquet");
    }

    private void write(TpchTable<?> table, Iterable<? extends TpchEntity> rows, Connection duckDb)
            throws IOException, SQLException {
        Path lines = folder.resolve("lines.unfinished");
        Path parquet = folder.resolve("parquet.unfinished");
        try (Writer out = Files.newBufferedWriter(lines)) {
            for (TpchEntity row : rows) {
                String line = row.toLine();
                out.append(line, 0, line.lastIndexOf('|')).append('\n');
            }
        }
        String columns = table.getColumns().stream()
                .map(column -> column.getColumnName() + ": '" + sqlType(column.getType()) + "'")
                .collect(Collectors.joining(", "));
        try (Statement statement = duckDb.createStatement()) {
            statement.execute(
                    "COPY (FROM read_csv('%s', delim = '|', auto_detect = false, columns = {%s})) TO '%s' (FORMAT parquet)"
                            .formatted(lines, columns, parquet));
        }
        Files.delete(lines);
        Files.move(parquet, file(table), StandardCopyOption.REPLACE_EXISTING);
    }

    private static String sqlType(TpchColumnType type) {
        return switch (type.getBase()) {
            case IDENTIFIER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15,2)";
            case INTEGER, DATE, VARCHAR -> type.getBase().name();
        };
    }
}

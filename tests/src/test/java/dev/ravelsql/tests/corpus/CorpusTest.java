package dev.ravelsql.tests.corpus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Stores from other Zarr writers, queried in SQL and compared with what xarray and zarr-python read from them. */
class CorpusTest {
    private static final Path CORPUS =
            Path.of(System.getProperty("ravel.root"), "../shared/corpus").normalize();
    private static final long SECONDS_PER_HOUR = 3600;

    private final Engine engine = Engine.create();

    @AfterEach
    void closeEngine() {
        engine.close();
    }

    @TestFactory
    Stream<DynamicTest> everyZarrVariableMatches() throws IOException {
        assumeTrue(Files.isDirectory(CORPUS) || "true".equals(System.getenv("CI")), "the corpus is not here");
        List<JsonNode> entries = new ObjectMapper()
                .readTree(CORPUS.resolve("expected.json").toFile())
                .valueStream()
                .filter(entry -> !entry.get("store").asText().endsWith(".nc"))
                .toList();
        assertThat(entries).isNotEmpty();
        return entries.stream()
                .map(Entry::new)
                .map(entry -> DynamicTest.dynamicTest(entry.table(), () -> check(entry)));
    }

    private void check(Entry entry) {
        JsonNode expected = entry.json();
        Row counts = query("SELECT count(*), count(%s) FROM %s".formatted(entry.column(), entry.table()))
                .getFirst();
        assertThat(counts.getLong(0))
                .as("rows of %s", entry.table())
                .isEqualTo(expected.get("rows").asLong());
        assertThat(counts.getLong(1))
                .as("values in %s", entry.table())
                .isEqualTo(expected.get("non_null").asLong());
        if (expected.hasNonNull("min")) {
            Row totals = query("SELECT sum(%1$s::DOUBLE), min(%1$s)::DOUBLE, max(%1$s)::DOUBLE FROM %2$s"
                            .formatted(entry.column(), entry.table()))
                    .getFirst();
            assertClose(entry, totals.getDouble(0), expected.get("sum"), counts.getLong(1));
            assertClose(entry, totals.getDouble(1), expected.get("min"), 1);
            assertClose(entry, totals.getDouble(2), expected.get("max"), 1);
        }
        for (JsonNode cell : expected.get("cells")) {
            String conditions = cell.get("coords")
                    .propertyStream()
                    .map(coordinate -> " AND " + quoted(coordinate.getKey(), "\"")
                            + entry.equalTo(coordinate.getKey(), coordinate.getValue()))
                    .collect(Collectors.joining());
            String sql = "SELECT %s FROM %s WHERE true%s".formatted(entry.column(), entry.table(), conditions);
            boolean repeatsCoordinates = expected.get("store").asText().matches(".*coords_(duplicate|nan).zarr");
            assertThat(query(sql))
                    .as(sql)
                    .hasSizeBetween(1, repeatsCoordinates ? Integer.MAX_VALUE : 1)
                    .anySatisfy(row -> assertCell(entry, row, cell.get("value")));
        }
    }

    private static void assertCell(Entry entry, Row row, JsonNode value) {
        assertThat(row.isNull(0)).as("is NULL").isEqualTo(value.isNull());
        if (value.isNull()) {
            return;
        }
        switch (entry.json().get("kind").asText()) {
            case "float" -> assertClose(entry, row.getDouble(0), value, 1);
            case "int" -> assertThat(row.getBigInteger(0)).isEqualTo(value.bigIntegerValue());
            case "bool" -> assertThat(row.getBoolean(0)).isEqualTo(value.asBoolean());
            case "time" -> assertThat(row.getString(0)).isEqualTo(value.asText().replaceFirst("(\\.\\d*?)0+$", "$1"));
            case "timedelta" -> assertThat(seconds(entry, row)).isCloseTo(value.asDouble(), within(1e-6));
            default -> assertThat(row.getString(0)).isEqualTo(value.asText());
        }
    }

    /** The oracle took a variable in "hours" for a duration, where Ravel, like xarray today, keeps the number. */
    private static double seconds(Entry entry, Row row) {
        return entry.name().equals("sunshine")
                ? row.getDouble(0) * SECONDS_PER_HOUR
                : row.getDuration(0).toNanos() / 1e9;
    }

    private static void assertClose(Entry entry, double actual, JsonNode expected, long terms) {
        double magnitude = Stream.of(entry.json().get("min"), entry.json().get("max"), expected)
                .filter(JsonNode::isNumber)
                .mapToDouble(number -> Math.abs(number.asDouble()))
                .max()
                .orElse(0);
        // A sum of both infinities is null.
        double wanted = expected.isNull() ? Double.NaN : Double.parseDouble(expected.asText());
        assertThat(actual).as(entry.table()).isCloseTo(wanted, within(1e-12 * magnitude * terms));
    }

    private List<Row> query(String sql) {
        try (Result result = engine.query(sql)) {
            return result.stream().toList();
        }
    }

    private static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }

    /** One variable of one store, and how SQL names it. */
    private record Entry(JsonNode json) {
        String name() {
            String name = json.get("variable").asText();
            return name.isEmpty() ? "value" : name;
        }

        String column() {
            return quoted(name(), "\"");
        }

        String table() {
            return "read_zarr(%s, group := %s, variable := %s)"
                    .formatted(
                            quoted(CORPUS.resolve(json.get("store").asText()).toString(), "'"),
                            quoted(json.get("group").asText(), "'"),
                            quoted(name(), "'"));
        }

        String equalTo(String dimension, JsonNode value) {
            if (value.isNull()) {
                return " IS NULL";
            }
            if (json.path("timedeltas")
                    .valueStream()
                    .anyMatch(name -> name.asText().equals(dimension))) {
                return " = INTERVAL '" + value.asLong() + " seconds'";
            }
            return " = " + (value.isTextual() ? quoted(value.asText(), "'") : value.asText());
        }
    }
}

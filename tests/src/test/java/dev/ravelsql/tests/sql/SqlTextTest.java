package dev.ravelsql.tests.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.tests.support.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the files of {@code src/test/sql}, whose README gives the format. */
@ParameterizedClass(name = "{0}")
@MethodSource("files")
class SqlTextTest {
    private static final Path CASES = Ravel.ROOT.resolve("tests/src/test/sql");

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @Parameter
    String file;

    @TempDir
    Path folder;

    @AutoClose
    final Oracle oracle;

    SqlTextTest() throws SQLException {
        oracle = new Oracle();
    }

    static List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(CASES)) {
            return files.map(path -> path.getFileName().toString())
                    .filter(name -> name.endsWith(".test"))
                    .sorted()
                    .toList();
        }
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Arrays.stream(Files.readString(CASES.resolve(file)).split("\n\n+"))
                .map(block ->
                        block.lines().filter(line -> !line.startsWith("#")).toList())
                .filter(lines -> !lines.isEmpty())
                .flatMap(lines -> block(lines.getFirst().split(" ", 2), lines.subList(1, lines.size())));
    }

    private Stream<DynamicTest> block(String[] header, List<String> body) {
        int divider = body.contains("----") ? body.indexOf("----") : body.size();
        String sql = String.join("\n", body.subList(0, divider));
        List<String> expected = body.subList(Math.min(divider + 1, body.size()), body.size());
        return switch (header[0]) {
            case "grid" -> Stream.of(dynamicTest("grid " + header[1], () -> load(header[1], GridText.parse(body))));
            case "statement" -> body.stream().map(line -> dynamicTest(line, () -> ravel.execute(expand(line))));
            case "duckdb" ->
                body.stream()
                        .map(line -> bothWays(line, () -> ravel.query(line).assertMatches(oracle.query(line), line)));
            case "query" ->
                Stream.of(bothWays(
                        sql,
                        () -> ravel.query(expand(sql)).assertMatches(Rows.parse(String.join("\n", expected)), sql)));
            case "mentions" ->
                Stream.of(dynamicTest(
                        sql,
                        () -> assertThat(ravel.query(sql).toString()).as(sql).contains(expected)));
            case "error" -> {
                Stream<String> statements = expected.isEmpty() ? body.stream() : Stream.of(sql);
                yield statements.map(line -> bothWays(
                        line,
                        () -> ravel.assertFails(
                                expand(line), ErrorCode.valueOf(header[1]), expected.toArray(String[]::new))));
            }
            default -> throw new IllegalArgumentException(file + " has a block of no known kind: " + header[0]);
        };
    }

    private void load(String name, Grid grid) throws IOException, SQLException {
        ravel.attach(name, grid.write(folder.resolve(name + ".zarr")));
        oracle.load(name, grid);
    }

    private String expand(String sql) {
        return sql.replace("$FOLDER", folder.toString());
    }

    private DynamicTest bothWays(String sql, Executable check) {
        return dynamicTest(sql, () -> {
            for (boolean gridRules : new boolean[] {false, true}) {
                ravel.execute("SET grid_rules = " + gridRules);
                try {
                    check.execute();
                } catch (AssertionError | RavelException e) {
                    throw new AssertionError(
                            "%s, grid_rules = %s: %s%n%s".formatted(file, gridRules, sql, e.getMessage()), e);
                }
            }
        });
    }
}

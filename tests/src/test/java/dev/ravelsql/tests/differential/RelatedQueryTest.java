package dev.ravelsql.tests.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.ZarrWriter;
import dev.ravelsql.tests.support.Oracle;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.tests.support.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random queries over several related grids give DuckDB's answer, however Ravel runs them. */
class RelatedQueryTest {
    private static final int SEEDS = 16;
    private static final int QUERIES = 24;
    private static final int SIDE_OF_MANY_BATCHES = 48;

    private static final List<Boolean> RAN_ALIGNED = new ArrayList<>();
    private static final List<Boolean> WERE_EMPTY = new ArrayList<>();

    @RegisterExtension
    final Ravel ravel = new Ravel();

    static LongStream seeds() {
        return Differential.seeds(SEEDS);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void agreesWithDuckDb(long seed, @TempDir Path folder) throws IOException, SQLException {
        Dice dice = new Dice(seed);
        boolean big = seed % SEEDS == SEEDS - 1;
        RelatedGrids grids = new RelatedGrids(dice, big ? SIDE_OF_MANY_BATCHES : 5);
        Tables tables = new Tables(dice, grids);
        GridJoins joins = new GridJoins(dice, tables);
        RandomRelations relations = new RandomRelations(dice, tables);
        Function<Supplier<Scope>, Supplier<String>> over = scopes -> () -> query(dice, scopes.get());
        Supplier<String> aligned = over.apply(joins::aligned);
        // Joins with no key would make too many rows of big grids.
        Supplier<String> general = over.apply(big ? relations::window : relations::next);
        List<Supplier<String>> kinds = List.of(
                aligned,
                general,
                aligned,
                general,
                over.apply(joins::withSmallTable),
                general,
                aligned,
                general,
                over.apply(joins::groups),
                over.apply(joins::masked),
                general,
                joins::orderedByAxes);
        List<Executable> checks = new ArrayList<>();
        try (Oracle oracle = new Oracle()) {
            // With this rule, DuckDB 1.5 loses rows of an EXISTS that has both a < and a <>.
            oracle.execute("SET disabled_optimizers = 'deliminator'");
            for (Map.Entry<String, Grid> table : grids.grids().entrySet()) {
                Path store = table.getValue().write(folder.resolve(table.getKey()));
                ravel.attach(table.getKey(), ZarrWriter.age(store));
                oracle.load(table.getKey(), table.getValue());
            }
            for (int i = 0; i < (big ? QUERIES / 2 : QUERIES); i++) {
                Supplier<String> kind = kinds.get(i % kinds.size());
                int turn = dice.between(0, 9);
                checks.add(() -> {
                    String sql = check(kind, oracle, turn, "seed " + seed + "\n" + grids);
                    if (kind.equals(aligned)) {
                        ravel.execute("SET grid_rules = true");
                        String plan =
                                ravel.query("EXPLAIN ANALYZE " + sql).rows().toString();
                        RAN_ALIGNED.add(plan.contains("aligned") && !plan.contains("ran hashed"));
                    }
                });
            }
            assertAll(checks);
        }
    }

    /** Showing every column lets no wrong value hide. */
    private static String query(Dice dice, Scope scope) {
        return dice.oneIn(4)
                ? scope.select(scope.columns().stream().map(Scope.Column::sql).toList())
                : new RandomQueries(dice, scope).next();
    }

    /** A query that finds nothing proves little, so it gets another try. Returns the one that was checked. */
    private String check(Supplier<String> queries, Oracle oracle, int turn, String tables) throws SQLException {
        String sql = queries.get();
        Rows expected = oracle.query(sql);
        if (isEmpty(expected)) {
            sql = queries.get();
            expected = oracle.query(sql);
        }
        WERE_EMPTY.add(isEmpty(expected));
        Differential.assertAgrees(ravel, sql, expected, turn, tables);
        return sql;
    }

    /** No rows, or what aggregates give for none. */
    private static boolean isEmpty(Rows result) {
        return result.rows().size() <= 1
                && result.rows().stream()
                        .flatMap(List::stream)
                        .allMatch(cell -> cell.matches(Rows.Cell.of(null)) || cell.matches(Rows.Cell.of(0)));
    }

    @AfterAll
    static void queriesReachWhatTheyAreFor() {
        if (seeds().count() >= SEEDS) {
            assertThat(share(RAN_ALIGNED))
                    .as("share of grid joins that ran aligned")
                    .isGreaterThan(0.4);
            assertThat(share(WERE_EMPTY)).as("share of empty results").isLessThan(0.15);
        }
    }

    private static double share(List<Boolean> outcomes) {
        return (double) Collections.frequency(outcomes, true) / outcomes.size();
    }
}

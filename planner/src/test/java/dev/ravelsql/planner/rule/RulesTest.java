package dev.ravelsql.planner.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.planner.Fixture;
import dev.ravelsql.planner.expression.ConstantFolder;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RulesTest {
    private static final String SCAN = "Scan t [x, y, day, depth, v, f]";

    @Test
    void foldConstants() {
        assertThat(rewrite(
                        "SELECT a + 1 b FROM (SELECT 1 a)",
                        new InlineProject(),
                        new FoldConstants(new ConstantFolder(Fixture.INSTANCE))))
                .isEqualTo("Project [2 AS b] | Scan one row []");
    }

    @Test
    void simplifyLogic() {
        assertThat(rewrite("FROM t WHERE x = 1 AND NOT (y = 1 OR NOT x = 1)", new SimplifyLogic()))
                .isEqualTo("Filter (x = 1) AND (NOT (y = 1)) | " + SCAN);
    }

    @Test
    void splitConjunctions() {
        PlanNode before = Fixture.bind("FROM t WHERE x = 1 AND y = 2").inputs().getFirst();
        assertThat(((Filter) before).conditions()).hasSize(1);
        assertThat(((Filter) new SplitConjunctions().rewrite(before).orElseThrow()).conditions())
                .hasSize(2);
    }

    @Test
    void removeConstantConditions() {
        assertThat(rewrite("FROM t WHERE TRUE", new RemoveConstantConditions())).isEqualTo(SCAN);
        assertThat(rewrite("FROM t WHERE NULL", new RemoveConstantConditions())).isEqualTo("Limit 0 | " + SCAN);
    }

    @Test
    void mergeFilters() {
        assertThat(rewrite("FROM (FROM t WHERE v > 1) WHERE v < 9", new MergeFilters()))
                .isEqualTo("Filter (v > 1) AND (v < 9) | " + SCAN);
    }

    @Test
    void pushFilterThroughProjectLeavesWhatIsVolatile() {
        assertThat(rewrite(
                        "FROM (SELECT x + 1 a, random() r FROM t) WHERE r > 1 AND a > 2",
                        new SplitConjunctions(),
                        new PushFilterThroughProject()))
                .isEqualTo("Filter r > 1 | Project [x + 1 AS a, random() AS r] | Filter (x + 1) > 2 | " + SCAN);
    }

    @Test
    void pushFilterBelowAggregateLeavesWhatIsGuarded() {
        assertThat(rewrite(
                        "SELECT x FROM t GROUP BY x HAVING count(*) > 1 AND 1 // x > 1 AND x < 9",
                        new SplitConjunctions(),
                        new PushFilterBelowAggregate()))
                .isEqualTo("Project [x] | Filter (\"count(*)\" > 1) AND ((1 // x) > 1)"
                        + " | Aggregate hashed [count(*)] by [x] | Filter x < 9 | " + SCAN);
        assertThat(rewrite("SELECT 1 a FROM t HAVING FALSE", new PushFilterBelowAggregate()))
                .isEqualTo("Project [1 AS a] | Filter FALSE | Aggregate hashed [] | " + SCAN);
    }

    @Test
    void inlineProject() {
        assertThat(rewrite("SELECT sum(a) s FROM (SELECT x + 1 a FROM t)", new InlineProject()))
                .endsWith("Aggregate hashed [sum(x + 1)] | " + SCAN);
        assertThat(rewrite("SELECT r - r a FROM (SELECT random() r)", new InlineProject()))
                .isEqualTo("Project [r - r AS a] | Project [random() AS r] | Scan one row []");
    }

    @Test
    void removeIdentityProject() {
        assertThat(Fixture.text(Fixture.bind("FROM t"))).startsWith("Project");
        assertThat(rewrite("FROM t")).isEqualTo(SCAN);
    }

    @Test
    void dropConstantSortKeys() {
        assertThat(rewrite("SELECT x, 7 a FROM t ORDER BY a, x, x DESC", new DropConstantSortKeys()))
                .isEqualTo("Sort [x] | Project [x, 7 AS a] | " + SCAN);
    }

    @Test
    void pushLimitThroughProject() {
        assertThat(rewrite("SELECT x FROM t LIMIT 3", new PushLimitThroughProject()))
                .isEqualTo("Project [x] | Limit 3 | " + SCAN);
    }

    @Test
    void limitSortToTopN() {
        assertThat(rewrite("FROM t ORDER BY v LIMIT 3 OFFSET 2", new LimitSortToTopN()))
                .isEqualTo("Limit 3 offset 2 | TopN 5 by [v] | " + SCAN);
        assertThat(rewrite("FROM t ORDER BY v OFFSET 2", new LimitSortToTopN()))
                .isEqualTo("Limit all offset 2 | Sort [v] | " + SCAN);
    }

    @Test
    void selectAxesTakesOnlyCoordinatesOfOneAxis() {
        assertThat(rewrite(
                        "FROM t WHERE x > 1 AND depth > 2 AND f > f AND x > y AND x > random()",
                        new SplitConjunctions(),
                        new SelectAxes()))
                .isEqualTo(
                        "Filter (depth > 2) AND (f > f) AND (x > y) AND (x > random()) | " + SCAN + " | - axes: x > 1");
    }

    @Test
    void selectAxesDerivesWhatEveryBranchOfAnOrImplies() {
        assertThat(rewrite("FROM t WHERE x = 1 AND y = 2 OR x = 3 AND v = 4", new SelectAxes()))
                .isEqualTo("Filter ((x = 1) AND (y = 2)) OR ((x = 3) AND (v = 4)) | " + SCAN
                        + " | - axes: (x = 1) OR (x = 3)");
        assertThat(rewrite("FROM t WHERE v > 0 AND 1 // x = 1 OR x = 3", new SelectAxes()))
                .endsWith(SCAN);
    }

    @Test
    void groupDensely() {
        assertThat(rewrite("SELECT 1 FROM t WHERE v > 0 GROUP BY x + y", new GroupDensely()))
                .contains("dense");
        assertThat(rewrite("SELECT 1 FROM t GROUP BY x, f", new GroupDensely())).contains("hashed");
        assertThat(rewrite("SELECT 1 FROM (FROM t LIMIT 1) GROUP BY x", new GroupDensely()))
                .contains("hashed");
    }

    @Test
    void flattenScan() {
        assertThat(rewrite("FROM t", new FlattenScan())).isEqualTo(SCAN + " as rows");
    }

    @Test
    void pruneColumns() {
        PlanNode before = Fixture.bind("SELECT b FROM (SELECT x a, f b, v FROM t WHERE y > 1 ORDER BY v)");
        assertThat(Fixture.text(PruneColumns.prune(before)))
                .isEqualTo("Project [b] | Sort [v] | Project [f AS b, v] | Filter y > 1 | Scan t [y, v, f]");
    }

    /** The bound plan after these rules alone, and without the projections that do nothing. */
    private static String rewrite(String sql, Rule... rules) {
        List<Rule> all = new ArrayList<>(List.of(rules));
        all.add(new RemoveIdentityProject());
        return Fixture.text(Rewriter.rewrite(Fixture.bind(sql), all));
    }
}

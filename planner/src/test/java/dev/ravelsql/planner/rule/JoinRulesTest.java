package dev.ravelsql.planner.rule;

import static dev.ravelsql.planner.plan.Join.Kind.ANTI;
import static dev.ravelsql.planner.plan.Join.Kind.FULL;
import static dev.ravelsql.planner.plan.Join.Kind.INNER;
import static dev.ravelsql.planner.plan.Join.Kind.LEFT;
import static dev.ravelsql.planner.plan.Join.Kind.MARK;
import static dev.ravelsql.planner.plan.Join.Kind.SEMI;
import static dev.ravelsql.planner.plan.Join.Kind.SINGLE;
import static dev.ravelsql.planner.rule.Plans.call;
import static dev.ravelsql.planner.rule.Plans.column;
import static dev.ravelsql.planner.rule.Plans.cross;
import static dev.ravelsql.planner.rule.Plans.join;
import static dev.ravelsql.planner.rule.Plans.select;
import static dev.ravelsql.planner.rule.Plans.table;
import static dev.ravelsql.planner.rule.Plans.text;
import static dev.ravelsql.planner.rule.Plans.where;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.planner.Fixture;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.SavedRows;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.WithRows;
import dev.ravelsql.planner.plan.WithValue;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules for plans with several inputs, and for windows. */
class JoinRulesTest {
    private static final PlanNode A = table("a", 10, "x", "y");
    private static final PlanNode B = table("b", 10, "u", "v");
    private static final PlanNode C = table("c", 10, "w");
    private static final Rule KEYS = new ExtractJoinKeys(Plans.FUNCTIONS);

    @Test
    void extractJoinKeys() {
        assertThat(rewrite(
                        join(LEFT, A, B, "u = x + y AND y IS NOT DISTINCT FROM v AND x + u = v AND x = u + random()"),
                        KEYS))
                .isEqualTo("Join left on [(x + y) = u, y IS NOT DISTINCT FROM v]"
                        + " where ((x + u) = v) AND (x = (u + random())) {a; b}");
    }

    @Test
    void keysOfTwoTypesMeetInOneWithoutFailing() {
        assertThat(keyOf(IntegerType.SMALLINT, IntegerType.BIGINT)).contains("[CAST(l AS BIGINT) = r]");
        assertThat(keyOf(IntegerType.UBIGINT, IntegerType.INTEGER)).contains("[TRY_CAST(l AS INTEGER) = r]");
        assertThat(keyOf(new DecimalType(9, 2), IntegerType.BIGINT)).contains("[l = TRY_CAST(r AS DECIMAL(9,2))]");
    }

    private static String keyOf(DataType left, DataType right) {
        Join pairs = cross(table("l", left), table("r", right));
        return rewrite(pairs.withConditions(List.of(call("=", column(pairs, "l"), column(pairs, "r")))), KEYS);
    }

    @Test
    void mergeFilterIntoJoinLeavesWhatIsVolatile() {
        assertThat(rewrite(where(cross(A, B), "x < u AND y < random()"), new MergeFilterIntoJoin()))
                .isEqualTo("Filter y < random() {Join inner where x < u {a; b}}");
    }

    @Test
    void pushJoinConditionsSparesTheRowsThatStayUnmatched() {
        String on = "x < 1 AND u < 2";
        Rule rule = new PushJoinConditions();
        assertThat(rewrite(join(SEMI, A, B, on), rule)).isEqualTo("Join semi {Filter x < 1 {a}; Filter u < 2 {b}}");
        assertThat(rewrite(join(ANTI, A, B, on), rule)).isEqualTo("Join anti where x < 1 {a; Filter u < 2 {b}}");
        assertThat(rewrite(join(FULL, A, B, on), rule)).endsWith("{a; b}");
    }

    @Test
    void conditionThatCanFailMovesOnlyToBecomeAKey() {
        assertThat(rewrite(join(INNER, cross(A, B), C, "x + 1 < 2 AND x + y = u"), new PushJoinConditions()))
                .isEqualTo("Join inner where (x + 1) < 2 {Filter (x + y) = u {Join cross {a; b}}; c}");
    }

    @Test
    void pushFilterBelowJoin() {
        Rule rule = new PushFilterBelowJoin();
        assertThat(rewrite(where(join(LEFT, A, B, "x = u"), "x < 1 AND v < 2 AND y + 1 < 3"), rule))
                .isEqualTo("Filter (v < 2) AND ((y + 1) < 3) {Join left where x = u {Filter x < 1 {a}; b}}");
        assertThat(rewrite(where(join(LEFT, A, B, "x = u"), "y + 1 < 3"), rule)).startsWith("Join");
        assertThat(rewrite(where(join(SEMI, A, B, "x = u"), "y + 1 < 3"), rule)).startsWith("Filter");
        assertThat(rewrite(where(asOf(), "x < 1 AND v < 2"), rule))
                .isEqualTo("Filter v < 2 {AsOfJoin left on [x = u] nearest y >= v {Filter x < 1 {a}; b}}");
    }

    private static PlanNode asOf() {
        return new AsOfJoin(
                A,
                B,
                List.of(new Join.Key(column(A, "x"), column(B, "u"), false)),
                new Join.Key(column(A, "y"), column(B, "v"), false),
                AsOfJoin.Inequality.GREATER_OR_EQUAL,
                true);
    }

    @Test
    void narrowOuterJoins() {
        Rule rule = new NarrowOuterJoins();
        PlanNode full = join(FULL, A, B, "x = u");
        assertThat(rewrite(where(full, "x + v < 1"), rule)).contains("Join inner");
        assertThat(rewrite(where(full, "x < 1"), rule)).contains("Join left where x = u {a; b}");
        assertThat(rewrite(where(full, "v < 1"), rule)).contains("Project [x, y, u, v] {Join left where x = u {b; a}}");
        assertThat(rewrite(where(full, "(x < 1 OR v < 1) AND COALESCE(x, u) = 1"), rule))
                .contains("Join full");
        assertThat(rewrite(join(INNER, join(LEFT, A, B, "x = u"), C, "v = w"), KEYS, rule))
                .doesNotContain("left");
        assertThat(rewrite(where(asOf(), "v < 1"), rule)).contains("AsOfJoin inner");
    }

    @Test
    void markJoinToSemi() {
        PlanNode marked = join(MARK, A, B, "x = u");
        assertThat(rewrite(where(marked, "NOT matched"), new MarkJoinToSemi()))
                .isEqualTo("Project [x, y, FALSE AS matched] {Join anti where x = u {a; b}}");
        assertThat(rewrite(where(marked, "matched AND y < 1"), new MarkJoinToSemi()))
                .contains("Filter y < 1", "Join semi");
        assertThat(rewrite(where(marked, "matched OR y < 1"), new MarkJoinToSemi()))
                .contains("Join mark");
    }

    @Test
    void singleJoinToLeft() {
        Rule rule = new SingleJoinToLeft();
        assertThat(rewrite(join(SINGLE, A, Plans.distinct(B, "u"), "x = u"), KEYS, rule))
                .startsWith("Join left");
        assertThat(rewrite(join(SINGLE, A, Plans.distinct(B, "u"), "x = u % 2"), KEYS, rule))
                .startsWith("Join single");
        assertThat(rewrite(join(SINGLE, A, B, "x = u"), KEYS, rule)).startsWith("Join single");
    }

    @Test
    void factorDisjunctions() {
        assertThat(rewrite(where(A, "x = y AND x < 1 OR y < 2 AND x = y"), new FactorDisjunctions()))
                .isEqualTo("Filter (x = y) AND ((x < 1) OR (y < 2)) {a}");
        assertThat(rewrite(where(A, "x < 1 AND x + 1 = y OR y < 2 AND x + 1 = y"), new FactorDisjunctions()))
                .isEqualTo("Filter ((x < 1) OR (y < 2)) AND ((x + 1) = y) {a}");
    }

    @Test
    void pushFilterBelowWindowTakesOnlyThePartition() {
        assertThat(rewrite(
                        where(Plans.numbered(A, 0, List.of(new SortKey(1, true, false))), "x < 1 AND y < 2"),
                        new PushFilterBelowWindow()))
                .isEqualTo("Filter y < 2 {Window [rank()] partition by [x] order by [y DESC] {Filter x < 1 {a}}}");
        PlanNode reals = Plans.numbered(table("r", Primitive.DOUBLE), 0, List.of());
        assertThat(rewrite(where(reals, "r / r < r"), new PushFilterBelowWindow()))
                .startsWith("Filter");
    }

    @Test
    void pushFilterBelowSort() {
        assertThat(rewrite(
                        where(new Sort(A, List.of(new SortKey(1, false, false))), "x < 1"), new PushFilterBelowSort()))
                .isEqualTo("Sort [y] {Filter x < 1 {a}}");
    }

    @Test
    void pushIntoUnion() {
        assertThat(rewrite(where(new Union(List.of(A, B)), "y < 1"), new PushFilterIntoUnion()))
                .isEqualTo("Union all {Filter y < 1 {a}; Filter v < 1 {b}}");
        assertThat(rewrite(new Limit(new Union(List.of(A, new Limit(B, 0, 1))), 2, 3), new PushLimitIntoUnion()))
                .isEqualTo("Limit 3 offset 2 {Union all {Limit 5 {a}; Limit 1 {b}}}");
    }

    @Test
    void parameterSelectsAlongAnAxisAndLeavesTheGridDense() {
        PlanNode grid = Fixture.bind("FROM t");
        PlanNode selected =
                new Filter(grid, List.of(call("=", column(grid, "x"), new Expr.Parameter(0, IntegerType.INTEGER))));
        assertThat(Fixture.text(Plans.optimize(Plans.distinct(new WithValue(0, C, selected), "y"))))
                .isEqualTo("WithValue $0 from the first input | Read c [w] | Aggregate dense [] by [y] | Scan t [y]"
                        + " | - axes: x = $0");
    }

    @Test
    void deriveFilters() {
        assertThat(derive(join(INNER, A, B, "x = 1 AND u = 2 OR x = 3 AND y < v")))
                .endsWith("{Filter (x = 1) OR (x = 3) {a}; b}");
        assertThat(derive(join(INNER, A, B, "x + 1 < 2"))).endsWith("{Filter COALESCE(TRY(x + 1) < 2, TRUE) {a}; b}");
        assertThat(derive(join(LEFT, where(A, "x < 1"), where(B, "v < 2"), "x = u AND y = v")))
                .endsWith("{Filter x < 1 {a}; Filter (v < 2) AND (u < 1) {b}}");
        assertThat(derive(join(INNER, join(INNER, where(A, "x < 1"), B, "x = u"), C, "u = w")))
                .endsWith("Filter u < 1 {b}}; Filter w < 1 {c}}");
    }

    @Test
    void factThatTellsZeroFromMinusZeroIsNotCarried() {
        PlanNode left = where(table("l", Primitive.DOUBLE), "1 / l > 0 AND l < 9");
        assertThat(derive(join(INNER, left, table("r", Primitive.DOUBLE), "l = r")))
                .endsWith("Filter r < 9.0 {r}}");
    }

    @Test
    void filterThatWouldSplitAGroupStaysAboveIt() {
        PlanNode groups = Plans.distinct(table("r", Primitive.DOUBLE), "r");
        assertThat(rewrite(where(groups, "1 / r > 0 AND r / 2 < 9"), new PushFilterBelowAggregate()))
                .isEqualTo("Filter (1.0 / r) > 0.0 {Aggregate hashed [] by [r] {Filter (r / 2.0) < 9.0 {r}}}");
    }

    private static String derive(PlanNode plan) {
        Rewriter rewriter = new Rewriter(List.of(KEYS, new MergeFilters()));
        return text(new DeriveFilters(rewriter).derive(rewriter.settle(plan)));
    }

    @Test
    void joinNeitherHoldsNorGathersDeadColumns() {
        PlanNode joined = join(INNER, A, where(B, "v < 1"), "x = u");
        assertThat(Fixture.text(Plans.optimize(Plans.distinct(joined, "y"))))
                .isEqualTo("Aggregate hashed [] by [y] | Project [y] | Join inner on [x = u], build right"
                        + " | Read a [x, y] | Project [u] | Filter v < 1 | Read b [u, v]");
    }

    @Test
    void pruneColumnsDropsWhatNothingReads() {
        PlanNode marked = join(MARK, Plans.numbered(A, 0, List.of()), B, "x = u");
        assertThat(Fixture.text(Plans.optimize(new WithValue(0, C, select(marked, "y")))))
                .isEqualTo("Read a [y]");
        PlanNode saved = new SavedRows(0, cross(A, B).fields());
        PlanNode body = new Union(List.of(select(saved, "v"), select(saved, "y")));
        assertThat(Fixture.text(Plans.optimize(new WithRows(0, cross(A, B), body))))
                .contains("Read a [y] | Read b [v]", "Project [v] | SavedRows #0 [y, v]");
    }

    private static String rewrite(PlanNode plan, Rule... rules) {
        return text(Rewriter.rewrite(plan, List.of(rules)));
    }
}

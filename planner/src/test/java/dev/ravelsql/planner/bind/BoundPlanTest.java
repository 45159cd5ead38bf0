package dev.ravelsql.planner.bind;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.planner.Fixture;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shapes that speed depends on. The SQL-text cases check the rows. */
class BoundPlanTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            FROM t WHERE v > (SELECT sum(v) FROM t) -> WithValue(Aggregate(Scan), Scan)
            FROM t WHERE v IN (SELECT x FROM t) -> MARK(Scan, Scan)
            FROM t a WHERE NOT EXISTS (FROM t WHERE x = a.x AND y <> a.y) -> MARK(Scan, Scan)
            FROM t a WHERE v < (SELECT 2 * sum(v) FROM t WHERE x = a.x) -> LEFT(Scan, Aggregate(Scan))
            FROM t a WHERE v = (SELECT sum(b.v) FROM t b, t c WHERE a.x = b.x AND b.y = c.y) -> LEFT(Scan, Aggregate(INNER(Scan, Scan)))
            SELECT (SELECT v FROM t WHERE x = a.x) FROM t a -> SINGLE(Scan, Scan)
            WITH c AS (FROM t WHERE v > 1) FROM c, c d -> INNER(Scan, Scan)
            WITH c AS (SELECT sum(v) FROM t) FROM c -> Aggregate(Scan)
            WITH c AS (SELECT sum(v) FROM t) FROM c, c d -> WithRows(Aggregate(Scan), INNER(SavedRows, SavedRows))
            WITH c AS NOT MATERIALIZED (SELECT random()) FROM c, c d -> WithRows(Scan, INNER(SavedRows, SavedRows))
            WITH c AS MATERIALIZED (FROM t) FROM c -> WithRows(Scan, SavedRows)
            SELECT sum(v) FROM t GROUP BY ROLLUP (x) -> Union(Aggregate(Scan), Aggregate(Scan))
            FROM t UNION FROM t UNION FROM t -> Aggregate(Union(Scan, Scan, Scan))
            VALUES (1), (2), (3) -> Scan
            """)
    void hasItsShape(String sql, String shape) {
        assertThat(shape(Fixture.bind(sql))).isEqualTo(shape);
    }

    private static String shape(PlanNode node) {
        if (node instanceof Project || node instanceof Filter) {
            return shape(node.inputs().getFirst());
        }
        String name =
                node instanceof Join join ? join.kind().name() : node.getClass().getSimpleName();
        return node.inputs().isEmpty()
                ? name
                : node.inputs().stream().map(BoundPlanTest::shape).collect(Collectors.joining(", ", name + "(", ")"));
    }
}

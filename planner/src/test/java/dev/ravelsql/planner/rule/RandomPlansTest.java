package dev.ravelsql.planner.rule;

import static dev.ravelsql.planner.rule.Plans.call;
import static dev.ravelsql.planner.rule.Plans.number;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.SavedRows;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.WithRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** An optimized plan gives the rows of the plain one, and fails only if that does. */
class RandomPlansTest {
    private static final int PLANS = 500;

    @Test
    void optimizingKeepsTheRows() {
        int withRows = 0;
        for (int seed = 0; seed < PLANS; seed++) {
            Generator generator = new Generator(new Random(seed));
            PlanNode plan = generator.plan(2 + seed % 6);
            List<List<Long>> expected;
            try {
                expected = new Interpreter(generator.tables).run(plan);
            } catch (Interpreter.Failure _) {
                continue;
            }
            PlanNode optimized = Plans.optimize(plan);
            int failing = seed;
            Supplier<String> plans = () -> failing + "\n" + Plans.text(plan) + "\n" + Plans.text(optimized);
            assertThat(optimized.fields()).as(plans).isEqualTo(plan.fields());
            assertThatCode(() -> assertThat(counts(new Interpreter(generator.tables).run(optimized)))
                            .isEqualTo(counts(expected)))
                    .as(plans)
                    .doesNotThrowAnyException();
            withRows += expected.isEmpty() ? 0 : 1;
        }
        assertThat(withRows).isGreaterThan(PLANS / 2);
    }

    private static Map<List<Long>, Long> counts(List<List<Long>> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private static final class Generator {
        private final Map<String, List<List<Long>>> tables = new HashMap<>();
        private final Random random;

        Generator(Random random) {
            this.random = random;
        }

        PlanNode plan(int leaves) {
            PlanNode node = leaves == 1 ? table() : join(leaves);
            return switch (random.nextInt(16)) {
                case 0, 1, 2, 3, 4 -> withRows(() -> new Filter(node, conditions(node)));
                case 5 -> new Project(node, List.of(operand(node), column(node), column(node)), List.of("p", "q", "r"));
                case 6 ->
                    new Aggregate(node, List.of(column(node)), List.of(), Aggregate.Grouping.HASHED, List.of("g"));
                case 7 -> Plans.numbered(node, column(node).index(), List.of());
                case 8 ->
                    new Union(List.of(
                            Project.picking(
                                    node,
                                    List.of(column(node).index(), column(node).index())),
                            table()));
                case 9 -> {
                    PlanNode saved = new SavedRows(random.nextInt(), node.fields());
                    PlanNode pairs = Plans.cross(saved, saved);
                    yield new WithRows(
                            ((SavedRows) saved).slot(),
                            node,
                            new Filter(
                                    pairs,
                                    List.of(call("=", column(saved), Expressions.shift(column(saved), node.width())))));
                }
                default -> node;
            };
        }

        private PlanNode join(int leaves) {
            int first = 1 + random.nextInt(leaves - 1);
            Join pairs = Plans.cross(plan(first), plan(leaves - first));
            return withRows(() -> join(pairs));
        }

        /** Draws a few times for a node that gives rows, as an empty one hides every fault below it. */
        private PlanNode withRows(Supplier<PlanNode> draw) {
            return Stream.generate(draw)
                    .limit(4)
                    .filter(this::givesRows)
                    .findFirst()
                    .orElseGet(draw);
        }

        private boolean givesRows(PlanNode node) {
            try {
                return !new Interpreter(tables).run(node).isEmpty();
            } catch (Interpreter.Failure _) {
                return false;
            }
        }

        private PlanNode join(Join pairs) {
            Join.Kind kind = random.nextBoolean() ? Join.Kind.INNER : anyOf(Join.Kind.values());
            List<Expr> on = new ArrayList<>(random.nextInt(3) == 0 ? conditions(pairs) : List.of());
            for (int keys = random.nextInt(8) == 0 ? 0 : random.nextInt(4) == 0 ? 2 : 1; keys > 0; keys--) {
                on.add(equality(
                        operand(pairs.left()),
                        Expressions.shift(column(pairs.right()), pairs.left().width())));
            }
            return pairs.withKind(kind).withConditions(on);
        }

        private PlanNode table() {
            String name = "t" + tables.size();
            List<List<Long>> rows = new ArrayList<>();
            for (int row = 2 + random.nextInt(4); row > 0; row--) {
                rows.add(Arrays.asList(cell(), cell()));
            }
            tables.put(name, rows);
            // The statistics are false, so that the orders vary.
            return Plans.table(
                    name, Math.pow(10, random.nextInt(7)), name + "a:" + (1 + random.nextInt(999)), name + "b");
        }

        private <T> T anyOf(T[] choices) {
            return choices[random.nextInt(choices.length)];
        }

        private Long cell() {
            return random.nextInt(7) == 0 ? null : Long.valueOf(random.nextInt(4));
        }

        private List<Expr> conditions(PlanNode node) {
            return Stream.generate(() -> condition(node, 2))
                    .limit(1 + random.nextInt(2))
                    .toList();
        }

        private Expr condition(PlanNode node, int depth) {
            int last = node.width() - 1;
            if (node.fields().getLast().type() == Primitive.BOOLEAN && random.nextBoolean()) {
                Expr mark = new Expr.ColumnRef(last, Primitive.BOOLEAN);
                return random.nextBoolean() ? mark : call("not", mark);
            }
            return switch (random.nextInt(depth == 0 ? 5 : 10)) {
                case 0 -> equality(operand(node), column(node));
                case 1 -> call("<", column(node), number(2 + random.nextInt(2)));
                case 2 -> call("<", number(random.nextInt(3)), operand(node));
                case 3 -> call("is null", column(node));
                case 4 -> call("<", call("+", column(node), number(3)), number(4 + random.nextInt(3)));
                case 5 -> call("not", condition(node, depth - 1));
                case 7 ->
                    anyOf(Expr.Connective.values())
                            .join(List.of(condition(node, 0), new Expr.Constant(Value.NULL, Primitive.BOOLEAN)));
                case 6 -> {
                    Expr common = condition(node, 0);
                    yield Expr.Connective.OR.join(List.of(
                            Expr.Connective.AND.join(List.of(common, condition(node, 0))),
                            Expr.Connective.AND.join(List.of(condition(node, 0), common))));
                }
                default ->
                    anyOf(Expr.Connective.values())
                            .join(List.of(condition(node, depth - 1), condition(node, depth - 1)));
            };
        }

        private Expr equality(Expr left, Expr right) {
            return random.nextInt(4) == 0 ? call("not", call("is distinct from", left, right)) : call("=", left, right);
        }

        private Expr operand(PlanNode node) {
            return switch (random.nextInt(8)) {
                case 0 -> call("%", column(node), number(2));
                case 1 -> new Expr.Coalesce(List.of(column(node), column(node)));
                default -> column(node);
            };
        }

        private Expr.ColumnRef column(PlanNode node) {
            List<Field> fields = node.fields();
            int index = random.nextInt(fields.size());
            return fields.get(index).type() == Primitive.BOOLEAN
                    ? column(node)
                    : new Expr.ColumnRef(index, IntegerType.INTEGER);
        }
    }
}

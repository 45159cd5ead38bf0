package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.cost.AxisResolver;
import dev.ravelsql.planner.cost.Estimate;
import dev.ravelsql.planner.cost.Estimator;
import dev.ravelsql.planner.cost.JoinGraph;
import dev.ravelsql.planner.cost.JoinTree;
import dev.ravelsql.planner.cost.Selectivity;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.WithRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Puts each {@link JoinCluster} of a plan together in the order that the estimates make cheapest. */
final class OrderJoins {
    /** A SEMI join that keeps less than this comes first. Others come where there are the fewest rows to look up. */
    private static final double SELECTIVE = 0.5;

    private final FunctionCatalog functions;
    private final Estimator estimator;

    OrderJoins(FunctionCatalog functions, AxisResolver axes) {
        this.estimator = new Estimator(axes);
        this.functions = functions;
    }

    PlanNode order(PlanNode node) {
        if (node instanceof WithRows with) {
            estimator.save(with.slot(), with.query());
        }
        return node instanceof Join join && JoinCluster.canStartAt(join)
                ? new Assembly(new JoinCluster(join, functions)).assemble(join.fields())
                : node.mapInputs(this::order);
    }

    /** Some inputs joined, and which of the cluster's columns they give, in order. */
    private record Part(PlanNode node, List<Expr> columns) {
        Expr localize(Expr expression) {
            return expression.replaceColumns(column -> new Expr.ColumnRef(columns.indexOf(column), column.type()));
        }
    }

    private final class Assembly {
        private final JoinCluster cluster;
        private final List<Part> inputs = new ArrayList<>();
        private final List<JoinCluster.Condition> conditions;
        private final List<JoinCluster.Semi> semis;

        Assembly(JoinCluster cluster) {
            this.cluster = cluster;
            this.conditions = new ArrayList<>(cluster.conditions);
            this.semis = new ArrayList<>(cluster.semis);
            semis.sort(Comparator.comparingDouble(semi -> estimator.fractionKept(semi.join())));
            int offset = 0;
            for (PlanNode input : cluster.inputs) {
                List<Expr> columns = new ArrayList<>();
                for (Field field : input.fields()) {
                    columns.add(new Expr.ColumnRef(offset++, field.type()));
                }
                long self = 1L << inputs.size();
                Part part = new Part(order(input), columns);
                part = new Part(Filter.over(part.node(), takeConditions(part, self)), columns);
                inputs.add(takeSemis(
                        part, semi -> semi.inputs() == self && estimator.fractionKept(semi.join()) < SELECTIVE));
            }
        }

        PlanNode assemble(List<Field> fields) {
            Part whole = build(JoinTree.best(graph()), Double.POSITIVE_INFINITY);
            return new Project(
                    whole.node(),
                    cluster.columns.stream().map(whole::localize).toList(),
                    fields.stream().map(Field::name).toList());
        }

        private JoinGraph graph() {
            List<Estimate> estimates =
                    inputs.stream().map(input -> estimator.of(input.node())).toList();
            Estimate all = new Estimate(
                    1,
                    estimates.stream()
                            .flatMap(input -> input.columns().stream())
                            .toList());
            List<List<JoinGraph.Key>> keys = cluster.equalKeys.stream()
                    .map(equal -> equal.members().entrySet().stream()
                            .map(member -> new JoinGraph.Key(member.getKey(), all.spread(member.getValue())))
                            .toList())
                    .toList();
            List<JoinGraph.Link> links = conditions.stream()
                    .map(condition -> new JoinGraph.Link(
                            condition.inputs(), condition.oneSide(), Selectivity.of(condition.expression(), all)))
                    .toList();
            return new JoinGraph(estimates.stream().mapToDouble(Estimate::rows).toArray(), keys, links);
        }

        private Part build(JoinTree tree, double fewestRowsAbove) {
            double fewest = Math.min(tree.rows(), fewestRowsAbove);
            Part part = tree.parts().isEmpty()
                    ? inputs.get(Long.numberOfTrailingZeros(tree.inputs()))
                    : join(tree.parts().getFirst(), tree.parts().getLast(), fewest);
            return tree.rows() < fewestRowsAbove
                    ? takeSemis(part, semi -> (semi.inputs() & ~tree.inputs()) == 0)
                    : part;
        }

        private Part join(JoinTree leftTree, JoinTree rightTree, double fewestRows) {
            Part left = build(leftTree, fewestRows);
            Part right = build(rightTree, fewestRows);
            List<Join.Key> keys = new ArrayList<>();
            for (JoinCluster.EqualKeys equal : cluster.equalKeys) {
                memberIn(equal, rightTree)
                        .ifPresent(second -> memberIn(equal, leftTree)
                                .ifPresent(first -> keys.add(new Join.Key(
                                        left.localize(first), right.localize(second), equal.nullsMatch()))));
            }
            Join keyed = new Join(left.node(), right.node(), Join.Kind.INNER, keys, List.of(), Join.Side.RIGHT);
            Part pair = new Part(keyed, Expressions.concat(left.columns(), right.columns()));
            Join join = keyed.withConditions(takeConditions(pair, leftTree.inputs() | rightTree.inputs()));
            return new Part(new ExtractJoinKeys(functions).rewrite(join).orElse(join), pair.columns());
        }

        /** That of the largest input, which streams, so that the key can narrow what it reads. */
        private Optional<Expr> memberIn(JoinCluster.EqualKeys equal, JoinTree tree) {
            return equal.inputsAmong(tree.inputs())
                    .boxed()
                    .max(Comparator.comparingDouble(
                            input -> estimator.of(inputs.get(input).node()).rows()))
                    .map(equal.members()::get);
        }

        private List<Expr> takeConditions(Part part, long joined) {
            return take(conditions, condition -> (condition.inputs() & ~joined) == 0).stream()
                    .map(condition -> part.localize(condition.expression()))
                    .toList();
        }

        private Part takeSemis(Part part, Predicate<JoinCluster.Semi> due) {
            PlanNode node = part.node();
            for (JoinCluster.Semi semi : take(semis, due)) {
                Join join = semi.join();
                int oldWidth = semi.left().size();
                UnaryOperator<Expr> moved = expression -> expression.replaceColumns(column -> column.index() < oldWidth
                        ? part.localize(semi.left().get(column.index()))
                        : Expressions.shift(column, part.columns().size() - oldWidth));
                List<Join.Key> keys = join.keys().stream()
                        .map(key -> new Join.Key(moved.apply(key.left()), key.right(), key.nullsMatch()))
                        .toList();
                node = new Join(
                        node,
                        order(join.right()),
                        join.kind(),
                        keys,
                        join.conditions().stream().map(moved).toList(),
                        join.build());
            }
            return new Part(node, part.columns());
        }
    }

    private static <T> List<T> take(List<T> waiting, Predicate<T> due) {
        List<T> taken = waiting.stream().filter(due).toList();
        waiting.removeIf(due);
        return taken;
    }
}

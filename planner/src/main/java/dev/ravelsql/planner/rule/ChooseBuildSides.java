package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.cost.AxisResolver;
import dev.ravelsql.planner.cost.Estimator;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.Scan;
import dev.ravelsql.planner.plan.WithRows;

/**
 * A join holds its smaller input. A grid counts by the cells that are read, however few of them end as rows: while it
 * streams, the other side's keys narrow what is read.
 */
final class ChooseBuildSides {
    /** To hold the rows that a join keeps, it must also note which of them matched, and give them in a second pass. */
    private static final double COST_OF_TRACKING = 2;

    private final Estimator estimator;

    ChooseBuildSides(AxisResolver axes) {
        estimator = new Estimator(axes);
    }

    PlanNode choose(PlanNode node) {
        if (node instanceof WithRows with) {
            estimator.save(with.slot(), with.query());
        }
        PlanNode chosen = node.mapInputs(this::choose);
        if (!(chosen instanceof Join join)) {
            return chosen;
        }
        boolean symmetric = join.kind() == Join.Kind.INNER || join.kind() == Join.Kind.FULL;
        boolean left = size(join.left()) * (symmetric ? 1 : COST_OF_TRACKING) < size(join.right());
        return new Join(
                join.left(),
                join.right(),
                join.kind(),
                join.keys(),
                join.conditions(),
                left ? Join.Side.LEFT : Join.Side.RIGHT);
    }

    private double size(PlanNode node) {
        return Math.max(estimator.of(node).rows(), streamedCells(node));
    }

    private double streamedCells(PlanNode node) {
        return switch (node) {
            case Scan scan -> estimator.of(scan).rows();
            case Filter _, Project _ -> streamedCells(node.inputs().getFirst());
            case Join join -> streamedCells(join.build() == Join.Side.RIGHT ? join.left() : join.right());
            default -> 0;
        };
    }
}

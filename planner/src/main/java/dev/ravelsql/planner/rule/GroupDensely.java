package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.GridShape;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.Optional;

/** Keys made of coordinates are known for each position on the axes, so a cell's group needs no hashing. */
final class GroupDensely implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Aggregate aggregate) || aggregate.grouping() == Aggregate.Grouping.DENSE) {
            return Optional.empty();
        }
        if (GridShape.of(aggregate.input())
                .filter(grid -> aggregate.keys().stream()
                        .allMatch(key -> grid.axesOf(key).isPresent()))
                .isPresent()) {
            return Optional.of(new Aggregate(
                    aggregate.input(),
                    aggregate.keys(),
                    aggregate.calls(),
                    Aggregate.Grouping.DENSE,
                    aggregate.names()));
        }
        return Optional.empty();
    }
}

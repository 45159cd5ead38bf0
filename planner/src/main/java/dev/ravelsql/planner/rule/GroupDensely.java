package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Scan;
import java.util.Optional;

/** Keys made of coordinates are known for each position on the axes, so a cell's group needs no hashing. */
final class GroupDensely implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Aggregate aggregate) || aggregate.grouping() == Aggregate.Grouping.DENSE) {
            return Optional.empty();
        }
        PlanNode source = aggregate.input();
        while (source instanceof Filter filter) {
            source = filter.input();
        }
        if (source instanceof Scan scan && aggregate.keys().stream().allMatch(scan::isFixedByCoordinates)) {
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

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.GridShape;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.Optional;

/**
 * An aligned join builds no table and reads only the cells that match, so it costs less than hashing either side,
 * whichever is smaller. Where only the other build side would make the join aligned, this takes that one.
 */
final class AlignJoin implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Join join) || GridShape.of(join).isPresent()) {
            return Optional.empty();
        }
        Join.Side other = join.build() == Join.Side.LEFT ? Join.Side.RIGHT : Join.Side.LEFT;
        PlanNode turned = new Join(join.left(), join.right(), join.kind(), join.keys(), join.conditions(), other);
        return GridShape.of(turned).map(_ -> turned);
    }
}

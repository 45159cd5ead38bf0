package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.WithRows;
import dev.ravelsql.planner.plan.WithValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A subquery that runs once can run before the steps above it too. That takes it from between them and their input, so
 * filters reach the scan, joins meet, and an aggregate sees its grid.
 */
final class HoistSubqueries implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        // A union and an empty limit may never run an input.
        if (runsSubquery(node) || node instanceof Union || (node instanceof Limit limit && limit.count() == 0)) {
            return Optional.empty();
        }
        List<PlanNode> inputs = node.inputs();
        for (int i = 0; i < inputs.size(); i++) {
            PlanNode with = inputs.get(i);
            if (runsSubquery(with)) {
                List<PlanNode> bare = new ArrayList<>(inputs);
                bare.set(i, with.inputs().getLast());
                return Optional.of(with.withInputs(List.of(with.inputs().getFirst(), node.withInputs(bare))));
            }
        }
        return Optional.empty();
    }

    private static boolean runsSubquery(PlanNode node) {
        return node instanceof WithValue || node instanceof WithRows;
    }
}

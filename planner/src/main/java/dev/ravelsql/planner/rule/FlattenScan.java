package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Scan;
import java.util.Optional;

/** With the grid rules off, a scan gives ordinary rows. */
final class FlattenScan implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (node instanceof Scan scan && !scan.flatten()) {
            return Optional.of(new Scan(scan.table(), scan.columns(), scan.axisPredicates(), true));
        }
        return Optional.empty();
    }
}

package dev.ravelsql.planner.rule;

import dev.ravelsql.planner.plan.PlanNode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies rules, inputs first, until none applies anywhere. */
final class Rewriter {
    private final List<Rule> rules;
    private final Set<PlanNode> settled = Collections.newSetFromMap(new IdentityHashMap<>());

    Rewriter(List<Rule> rules) {
        this.rules = rules;
    }

    static PlanNode rewrite(PlanNode plan, List<Rule> rules) {
        return new Rewriter(rules).settle(plan);
    }

    /** It remembers the nodes to which no rule applies, so a plan that is partly settled costs only its new part. */
    PlanNode settle(PlanNode start) {
        PlanNode node = start;
        while (!settled.contains(node)) {
            node = step(node.mapInputs(this::settle));
        }
        return node;
    }

    private PlanNode step(PlanNode node) {
        for (Rule rule : rules) {
            Optional<PlanNode> rewritten = rule.rewrite(node);
            if (rewritten.isPresent()) {
                return rewritten.get();
            }
        }
        settled.add(node);
        return node;
    }
}

package dev.ravelsql.planner.decorrelate;

import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanExpressions;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;

/** Which parameters a plan uses. It remembers, so that asking at every level of a plan takes linear time. */
public final class SlotIndex {
    private final IntPredicate wanted;
    private final IdentityHashMap<PlanNode, Set<Integer>> known = new IdentityHashMap<>();

    /** An index that sees only the wanted slots. */
    public SlotIndex(IntPredicate wanted) {
        this.wanted = wanted;
    }

    public Set<Integer> of(PlanNode node) {
        Set<Integer> slots = known.get(node);
        if (slots == null) {
            slots = of(PlanExpressions.of(node));
            for (PlanNode input : node.inputs()) {
                slots.addAll(of(input));
            }
            known.put(node, slots);
        }
        return slots;
    }

    public Set<Integer> of(List<Expr> expressions) {
        Set<Integer> slots = new TreeSet<>();
        expressions.stream().flatMap(Expr::nodes).forEach(node -> {
            if (node instanceof Expr.Parameter parameter && wanted.test(parameter.slot())) {
                slots.add(parameter.slot());
            }
        });
        return slots;
    }

    public boolean anyIn(PlanNode node) {
        return !of(node).isEmpty();
    }

    public boolean anyIn(Expr expression) {
        return !of(List.of(expression)).isEmpty();
    }
}

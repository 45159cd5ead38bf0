package dev.ravelsql.planner.explain;

import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.function.Function;

/** Writes a plan as EXPLAIN shows it. */
public final class PlanPrinter {
    private PlanPrinter() {}

    /** A line for each node, with its inputs indented below it, and under each node the lines of its notes. */
    public static List<String> print(PlanNode plan, Function<PlanNode, List<String>> notes) {
        throw new UnsupportedOperationException();
    }
}

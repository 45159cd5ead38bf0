package dev.ravelsql.exec.pipeline;

import dev.ravelsql.planner.plan.PlanNode;

/** Starts a node's pipeline. An operator with two inputs uses it to run one first, and narrow the other by the result. */
@FunctionalInterface
public interface Compiler {
    Pipeline compile(PlanNode node, Demand demand);
}

package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** A step of a plan: immutable, and valid once built. Its expressions name the columns of its input by index. */
public sealed interface PlanNode permits Scan, Filter, Project, Aggregate, Sort, TopN, Limit {
    List<Field> fields();

    List<PlanNode> inputs();

    PlanNode withInputs(List<PlanNode> inputs);
}

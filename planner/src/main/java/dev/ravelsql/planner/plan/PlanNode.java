package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;

/** A step of a plan: immutable, and valid once built. Its expressions name the columns of its input by index. */
public sealed interface PlanNode
        permits PlanNode.Leaf,
                Filter,
                Project,
                Aggregate,
                Sort,
                TopN,
                Limit,
                Join,
                AsOfJoin,
                Union,
                Window,
                WithValue,
                WithRows {
    List<Field> fields();

    List<PlanNode> inputs();

    PlanNode withInputs(List<PlanNode> inputs);

    /** A source of rows. */
    sealed interface Leaf extends PlanNode permits Scan, ReadRows, SavedRows {
        @Override
        default List<PlanNode> inputs() {
            return List.of();
        }

        @Override
        default PlanNode withInputs(List<PlanNode> inputs) {
            return this;
        }
    }
}

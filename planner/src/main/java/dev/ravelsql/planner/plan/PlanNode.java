package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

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

    /** This node over rewritten inputs. It is the same object if none changes. */
    @SuppressWarnings("ReferenceEquality")
    default PlanNode mapInputs(UnaryOperator<PlanNode> rewrite) {
        List<PlanNode> mapped = new ArrayList<>(2);
        boolean changed = false;
        for (PlanNode input : inputs()) {
            mapped.add(rewrite.apply(input));
            changed |= mapped.getLast() != input;
        }
        return changed ? withInputs(mapped) : this;
    }

    /** How many fields it has, without listing them. */
    default int width() {
        return switch (this) {
            case Scan scan -> scan.columns().size();
            case ReadRows read -> read.columns().size();
            case SavedRows saved -> saved.fields().size();
            case Project project -> project.names().size();
            case Aggregate aggregate -> aggregate.names().size();
            case Window window -> window.input().width() + window.names().size();
            case AsOfJoin join -> join.left().width() + join.right().width();
            case Join join ->
                join.left().width()
                        + switch (join.kind()) {
                            case INNER, LEFT, FULL, SINGLE -> join.right().width();
                            case SEMI, ANTI -> 0;
                            case MARK -> 1;
                        };
            case Filter _, Sort _, TopN _, Limit _, Union _, WithValue _, WithRows _ ->
                inputs().getLast().width();
        };
    }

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

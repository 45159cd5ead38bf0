package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import java.util.List;
import java.util.stream.Stream;

/**
 * Pairs each left row with the one right row, among those with equal keys, that is nearest on one side of it.
 *
 * @param nearest the two sides of the inequality
 * @param keepUnmatched whether a left row with no such partner stays, beside NULLs
 */
public record AsOfJoin(
        PlanNode left,
        PlanNode right,
        List<Join.Key> keys,
        Join.Key nearest,
        Inequality inequality,
        boolean keepUnmatched)
        implements PlanNode {
    public AsOfJoin {
        keys = List.copyOf(keys);
    }

    /** How the left value stands to the right one. */
    public enum Inequality {
        GREATER_OR_EQUAL,
        GREATER,
        LESS_OR_EQUAL,
        LESS
    }

    @Override
    public List<Field> fields() {
        return Stream.concat(left.fields().stream(), right.fields().stream()).toList();
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(left, right);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new AsOfJoin(inputs.get(0), inputs.get(1), keys, nearest, inequality, keepUnmatched);
    }
}

package dev.ravelsql.planner.plan;

import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.planner.expression.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Pairs rows whose keys are equal and that meet the conditions. With no keys, every pair is tried.
 *
 * @param conditions over the left's columns followed by the right's, whatever the kind
 * @param build the side that is held in a table while the other streams past. It does not change the rows.
 */
public record Join(PlanNode left, PlanNode right, Kind kind, List<Key> keys, List<Expr> conditions, Side build)
        implements PlanNode {
    public Join {
        keys = List.copyOf(keys);
        conditions = List.copyOf(conditions);
    }

    public enum Kind {
        INNER,
        LEFT,
        FULL,
        /** As LEFT, but a left row with two matches is an error: a scalar subquery. */
        SINGLE,
        /** The left rows that have a match, with only the left's columns. */
        SEMI,
        /** The left rows that have none, with only the left's columns. */
        ANTI,
        /** Every left row, with one more column that says whether it has a match, and is never NULL. */
        MARK
    }

    public enum Side {
        LEFT,
        RIGHT
    }

    /** Expressions of one type, each over its own side's columns. */
    public record Key(Expr left, Expr right, boolean nullsMatch) {
        public Key {
            if (!left.type().equals(right.type())) {
                throw new IllegalArgumentException("keys differ in type: " + left.type() + " and " + right.type());
            }
        }
    }

    /** Whether a row of this side that matches nothing plays no part in the result. */
    public boolean dropsUnmatched(Side side) {
        return side == Side.LEFT ? kind == Kind.INNER || kind == Kind.SEMI : kind != Kind.FULL;
    }

    public Join withKind(Kind newKind) {
        return new Join(left, right, newKind, keys, conditions, build);
    }

    public Join withConditions(List<Expr> newConditions) {
        return new Join(left, right, kind, keys, newConditions, build);
    }

    /** What the conditions see. */
    public List<Field> pairFields() {
        return withKind(Kind.INNER).fields();
    }

    @Override
    public List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        addFields(this, fields);
        return Collections.unmodifiableList(fields);
    }

    /** A whole tree of joins fills one list, so that no field is copied once for each level. */
    private static void addFields(PlanNode node, List<Field> fields) {
        if (!(node instanceof Join join)) {
            fields.addAll(node.fields());
            return;
        }
        addFields(join.left, fields);
        switch (join.kind) {
            case INNER, LEFT, FULL, SINGLE -> addFields(join.right, fields);
            case SEMI, ANTI -> {}
            case MARK -> fields.add(new Field("matched", Primitive.BOOLEAN));
        }
    }

    @Override
    public List<PlanNode> inputs() {
        return List.of(left, right);
    }

    @Override
    public PlanNode withInputs(List<PlanNode> inputs) {
        return new Join(inputs.get(0), inputs.get(1), kind, keys, conditions, build);
    }
}

package dev.ravelsql.exec.sort;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.exec.vector.Ordering;
import dev.ravelsql.planner.plan.SortKey;
import java.util.List;

/** Compares single rows by sort keys, in the order that sorting gives them. NULLs tie with each other. */
public final class RowComparator {
    private final SortKey[] keys;
    private final boolean[] unsigned;

    /** @param types of the columns that the keys name */
    public RowComparator(List<SortKey> keys, List<DataType> types) {
        this.keys = keys.toArray(SortKey[]::new);
        this.unsigned = new boolean[this.keys.length];
        for (int key = 0; key < unsigned.length; key++) {
            unsigned[key] = types.get(this.keys[key].column()) == IntegerType.UBIGINT;
        }
    }

    public int compare(List<Vector> left, int leftLane, List<Vector> right, int rightLane) {
        int order = 0;
        for (int key = 0; order == 0 && key < keys.length; key++) {
            order = compare(key, left, leftLane, right, rightLane);
        }
        return order;
    }

    /** On how many leading keys two rows tie. */
    public int tiedKeys(List<Vector> left, int leftLane, List<Vector> right, int rightLane) {
        int key = 0;
        while (key < keys.length && compare(key, left, leftLane, right, rightLane) == 0) {
            key++;
        }
        return key;
    }

    private int compare(int index, List<Vector> leftRow, int leftLane, List<Vector> rightRow, int rightLane) {
        SortKey key = keys[index];
        Vector left = leftRow.get(key.column());
        Vector right = rightRow.get(key.column());
        boolean leftNull = left.isNull(leftLane);
        boolean rightNull = right.isNull(rightLane);
        if (leftNull || rightNull) {
            return leftNull == rightNull ? 0 : leftNull == key.nullsFirst() ? -1 : 1;
        }
        int order = Ordering.compare(left, leftLane, right, rightLane, unsigned[index]);
        return key.descending() ? -order : order;
    }
}

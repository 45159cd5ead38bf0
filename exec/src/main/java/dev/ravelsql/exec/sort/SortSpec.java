package dev.ravelsql.exec.sort;

import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.spill.SpillFile;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.planner.plan.SortKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the parts of one sort share. Its rows carry their morsel's number as a last column and a last key, so that ties
 * come out in the input's order.
 *
 * @param wanted how many of the first rows matter
 * @param budget the bytes that it may hold on all its threads
 */
record SortSpec(List<DataType> types, List<SortKey> keys, long wanted, long budget, QueryContext context) {
    static SortSpec of(List<Field> fields, List<SortKey> keys, long wanted, QueryContext context) {
        return new SortSpec(
                Stream.concat(fields.stream().map(Field::type), Stream.of(IntegerType.BIGINT))
                        .toList(),
                Stream.concat(keys.stream(), Stream.of(new SortKey(fields.size(), false, false)))
                        .toList(),
                wanted,
                context.operatorBudget(),
                context);
    }

    RowBuffer newRows() {
        return new RowBuffer(layouts(), context.memory());
    }

    SpillFile newFile() {
        return context.spill().create(layouts());
    }

    /** The rows' numbers as ints, in order. */
    Buffer order(RowBuffer rows) {
        return RowOrder.of(rows, types, keys, context);
    }

    /** Small enough that a merge can hold a page from each of a few dozen runs. */
    long pageBytes() {
        return Math.clamp(budget / 256, 16 << 10, 1 << 20);
    }

    private List<Layout> layouts() {
        return types.stream().map(DataType::layout).toList();
    }
}

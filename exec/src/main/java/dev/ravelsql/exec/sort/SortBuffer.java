package dev.ravelsql.exec.sort;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.pipeline.Sink;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.plan.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's rows of a sort, each with its morsel's number as a last key, so that ties come out in the input's order.
 * Where only the first rows are wanted, it drops the others as it goes, and turns away any that can't be among them.
 */
final class SortBuffer implements Sink, AutoCloseable {
    private static final int FEWEST_ROWS_TO_TRIM = 1024;

    private final List<DataType> types;
    private final List<SortKey> keys;
    private final long wanted;
    private final QueryContext context;
    private final Scratch scratch;
    private RowBuffer rows;
    private @Nullable Cutoff cutoff;

    SortBuffer(List<Field> fields, List<SortKey> sortKeys, long wanted, QueryContext context) {
        this.types = Stream.concat(fields.stream().map(Field::type), Stream.of(IntegerType.BIGINT))
                .toList();
        this.keys = Stream.concat(sortKeys.stream(), Stream.of(new SortKey(fields.size(), false, false)))
                .toList();
        this.wanted = wanted;
        this.context = context;
        this.scratch = new Scratch(context.memory());
        this.rows = newRows(types, context);
    }

    private static RowBuffer newRows(List<DataType> types, QueryContext context) {
        return new RowBuffer(types.stream().map(DataType::layout).toList(), context.memory());
    }

    @Override
    public void accept(Batch batch, long morsel) {
        scratch.reset();
        Batch flat = Rows.flatten(cutoff == null ? batch : cutoff.apply(batch, scratch), scratch);
        if (flat == null) {
            return;
        }
        List<Vector> columns = new ArrayList<>(flat.columns());
        columns.add(Vector.constant(Layout.LONG, Value.of(morsel), scratch));
        rows.append(columns, Rows.count(flat));
        if (rows.size() >= FEWEST_ROWS_TO_TRIM && rows.size() / 2 > wanted) {
            trim();
        }
    }

    private void trim() {
        RowBuffer kept = newRows(types, context);
        try (Buffer order = order()) {
            for (int from = 0; from < wanted; from += Batch.MAX_LANES) {
                scratch.reset();
                int count = (int) Math.min(Batch.MAX_LANES, wanted - from);
                kept.append(read(order, from, count, scratch), count);
            }
        }
        rows.close();
        rows = kept;
        if (wanted > 0) {
            cutoff = new Cutoff(keys.subList(0, keys.size() - 1), types, kept.slice(kept.size() - 1, 1));
        }
    }

    /** Takes another thread's rows, and closes it. */
    void absorb(SortBuffer other) {
        try (other) {
            rows.append(other.rows.columns(), other.rows.size());
        }
    }

    int size() {
        return rows.size();
    }

    Buffer order() {
        return RowOrder.of(rows, types, keys, context);
    }

    /** Some rows in the given order, with the morsel's number as the last column. */
    List<Vector> read(Buffer order, long from, int count, Scratch into) {
        return Rows.gather(rows.columns(), order.segment().asSlice(from * Integer.BYTES), count, into);
    }

    @Override
    public void close() {
        rows.close();
        scratch.close();
    }
}

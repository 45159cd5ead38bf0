package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.spill.Partitions;
import dev.ravelsql.exec.spill.RowStore;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Arguments of one call that wait on disk, each row after the number of its group. */
final class GroupedRows implements AutoCloseable {
    private final List<Layout> layouts;
    private final RowStore store;
    private final int level;
    private final QueryContext context;

    /** Takes flat rows whose first column is the group. */
    @FunctionalInterface
    interface Action {
        void accept(List<Vector> columns, int count, Scratch scratch);
    }

    GroupedRows(List<Layout> layouts, QueryContext context) {
        this(layouts, new RowStore(layouts, 0, context.memory(), context.spill()), 0, context);
    }

    private GroupedRows(List<Layout> layouts, RowStore store, int level, QueryContext context) {
        this.layouts = layouts;
        this.store = store;
        this.level = level;
        this.context = context;
    }

    static List<Layout> layouts(List<DataType> arguments) {
        return Stream.concat(Stream.of(Layout.LONG), arguments.stream().map(DataType::layout))
                .toList();
    }

    /** Rows from a group's int for each lane, and flat arguments. */
    static List<Vector> columns(MemorySegment groups, List<Vector> arguments, int count, Scratch scratch) {
        Vector numbers = new Vector(Layout.LONG, scratch.allocate((long) count * Long.BYTES), null, AxisSet.ROWS);
        for (int lane = 0; lane < count; lane++) {
            numbers.setLong(lane, groups.getAtIndex(JAVA_INT, lane));
        }
        return Stream.concat(Stream.of(numbers), arguments.stream()).toList();
    }

    /** The rows' groups as ints, changed to their entries in {@code numbers} if that is given. */
    static MemorySegment groups(List<Vector> columns, @Nullable MemorySegment numbers, int count, Scratch scratch) {
        MemorySegment groups = scratch.allocate((long) count * Integer.BYTES);
        for (int row = 0; row < count; row++) {
            int group = (int) columns.getFirst().getLong(row);
            groups.setAtIndex(JAVA_INT, row, numbers == null ? group : numbers.getAtIndex(JAVA_INT, group));
        }
        return groups;
    }

    static List<Vector> arguments(List<Vector> columns) {
        return columns.subList(1, columns.size());
    }

    static List<Vector> renumbered(List<Vector> columns, @Nullable MemorySegment numbers, int count, Scratch scratch) {
        return numbers == null
                ? columns
                : columns(groups(columns, numbers, count, scratch), arguments(columns), count, scratch);
    }

    long rows() {
        return store.rows();
    }

    void append(List<Vector> columns, int count) {
        store.append(columns, count);
    }

    void forEach(Action action) {
        forEachWhile(() -> true, action);
    }

    /** Whether it got to the end. */
    boolean forEachWhile(BooleanSupplier goOn, Action action) {
        try (Scratch scratch = new Scratch(context.memory())) {
            for (int page = 0; page < store.pages(); page++) {
                if (!goOn.getAsBoolean()) {
                    return false;
                }
                context.checkCancelled();
                scratch.reset();
                Batch rows = store.read(page, scratch);
                action.accept(rows.columns(), Rows.count(rows), scratch);
            }
            return true;
        }
    }

    /** Closes these rows, and hands them on in parts, with all that agree in the first columns together and in order. */
    void split(int keyColumns, Consumer<GroupedRows> action) {
        try (Partitions parts = new Partitions(layouts, level, context.memory(), context.spill())) {
            forEach((columns, count, scratch) ->
                    parts.add(Batch.ofRows(count, columns), columns.subList(0, keyColumns), scratch));
            parts.seal();
            close();
            for (int index = 0; index < Partitions.COUNT; index++) {
                try (GroupedRows part = new GroupedRows(layouts, parts.partition(index), level + 1, context)) {
                    if (part.rows() > 0) {
                        action.accept(part);
                    }
                }
            }
        }
    }

    @Override
    public void close() {
        store.close();
    }
}

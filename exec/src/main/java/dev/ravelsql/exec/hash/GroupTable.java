package dev.ravelsql.exec.hash;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.vector.RowBuffer;
import dev.ravelsql.exec.vector.Rows;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers distinct keys from 0, in the order in which it meets them, and keeps the first spelling of each. */
public final class GroupTable implements AutoCloseable {
    /** The number given to a lane that the mask leaves out. */
    public static final int NO_GROUP = KeyIndex.ABSENT;

    private final KeyTable table;
    private final SmallKeys smallKeys;
    private final RowBuffer keys;

    public GroupTable(List<Layout> layouts, MemoryAccount memory) {
        table = new KeyTable(layouts, memory);
        smallKeys = new SmallKeys(table, layouts.size());
        keys = new RowBuffer(layouts, memory);
    }

    public int size() {
        return table.size();
    }

    /** Each group's key, by number. */
    public RowBuffer keys() {
        return keys;
    }

    public long bytes() {
        return table.bytes() + keys.bytes();
    }

    /** An int for each lane of the flat or constant {@code values}: its group's number. */
    public MemorySegment number(List<Vector> values, @Nullable MemorySegment mask, int count, Scratch scratch) {
        int before = table.size();
        MemorySegment numbers = smallKeys.number(values, mask, count, scratch);
        int added = table.size() - before;
        if (added > 0) {
            MemorySegment firstRows = scratch.allocate((long) added * Integer.BYTES);
            for (int row = 0, found = 0; found < added; row++) {
                if (numbers.getAtIndex(JAVA_INT, row) == before + found) {
                    firstRows.setAtIndex(JAVA_INT, found++, row);
                }
            }
            keys.append(Rows.gather(values, firstRows, added, scratch), added);
        }
        return numbers;
    }

    /** As {@link #number}, but a key that is not there yet gets {@link #NO_GROUP}. */
    public MemorySegment find(List<Vector> values, @Nullable MemorySegment mask, int count, Scratch scratch) {
        return table.find(values, mask, count, scratch);
    }

    @Override
    public void close() {
        table.close();
        keys.close();
    }
}

package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.hash.GroupTable;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.planner.expression.Expr;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * Numbers groups through a hash table, which works for any keys. Once the groups fill its budget it takes no new ones,
 * and sends their rows to disk.
 */
final class HashGrouper implements Grouper {
    private final List<BatchEvaluator.Term> keys;
    private final GroupTable table;
    private final long budget;
    private final MemoryAccount memory;
    private Overflow overflow;
    private boolean full;

    HashGrouper(List<Expr> keys, BatchEvaluator evaluator, long budget, Overflow overflow, MemoryAccount memory) {
        this.keys = evaluator.prepare(keys);
        this.table =
                new GroupTable(keys.stream().map(key -> key.type().layout()).toList(), memory);
        this.budget = budget;
        this.overflow = overflow;
        this.memory = memory;
    }

    /** Takes no more groups, and sends the rows of new ones to another place. */
    void overflowTo(Overflow next) {
        overflow = next;
        full = true;
    }

    @Override
    public GroupNumbers number(Batch batch, BatchEvaluator evaluator, long stateBytes) {
        Box box = batch.box();
        Scratch scratch = evaluator.scratch();
        Vector mask = batch.mask();
        List<Vector> values = evaluator.evaluate(keys, mask);
        AxisSet axes = Broadcast.axesOf(values, box);
        MemorySegment rows = mask == null ? null : Masks.anyOver(mask, axes, box, scratch);
        List<Vector> flat = Broadcast.flat(values, box, axes, scratch);
        int lanes = box.lanes(axes);
        full |= size() > 0 && table.bytes() + stateBytes > budget;
        if (!full) {
            return new GroupNumbers(table.number(flat, rows, lanes, scratch), axes, null, mask);
        }
        MemorySegment numbers = table.find(flat, rows, lanes, scratch);
        Vector known = Vector.allocate(Layout.BOOL, axes, lanes, scratch);
        for (int lane = 0; lane < lanes; lane++) {
            known.setBoolean(lane, numbers.getAtIndex(JAVA_INT, lane) != GroupTable.NO_GROUP);
        }
        overflow.add(batch, values, Masks.except(mask, known, box, scratch), scratch);
        return new GroupNumbers(numbers, axes, null, Masks.and(mask, known, box, scratch));
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public MemorySegment absorb(Grouper other, Scratch scratch) {
        MemorySegment numbers = scratch.allocate((long) other.size() * Integer.BYTES);
        try (Scratch passing = new Scratch(memory)) {
            for (int from = 0, count; from < other.size(); from += count) {
                passing.reset();
                count = Math.min(Batch.MAX_LANES, other.size() - from);
                MemorySegment ours = table.number(((HashGrouper) other).keys(from, count), null, count, passing);
                MemorySegment.copy(ours, 0, numbers, (long) from * Integer.BYTES, (long) count * Integer.BYTES);
            }
        }
        return numbers;
    }

    List<Vector> keys(int from, int count) {
        return table.keys().slice(from, count).columns();
    }

    @Override
    public void close() {
        table.close();
    }
}

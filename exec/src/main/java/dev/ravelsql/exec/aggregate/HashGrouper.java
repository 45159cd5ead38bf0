package dev.ravelsql.exec.aggregate;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.hash.GroupTable;
import dev.ravelsql.exec.vector.Broadcast;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.planner.expression.Expr;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Numbers groups through a hash table, which works for any keys. */
final class HashGrouper implements Grouper {
    private final List<BatchEvaluator.Term> keys;
    private final GroupTable table;

    HashGrouper(List<Expr> keys, BatchEvaluator evaluator, MemoryAccount memory) {
        this.keys = evaluator.prepare(keys);
        this.table =
                new GroupTable(keys.stream().map(key -> key.type().layout()).toList(), memory);
    }

    @Override
    public GroupNumbers number(Batch batch, BatchEvaluator evaluator) {
        Box box = batch.box();
        Scratch scratch = evaluator.scratch();
        Vector mask = batch.mask();
        List<Vector> values = evaluator.evaluate(keys, mask);
        AxisSet axes = Broadcast.axesOf(values, box);
        MemorySegment rows = mask == null ? null : Masks.anyOver(mask, axes, box, scratch);
        MemorySegment numbers =
                table.number(Broadcast.flat(values, box, axes, scratch), rows, box.lanes(axes), scratch);
        return new GroupNumbers(numbers, axes, false);
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public MemorySegment absorb(Grouper other, int from, int count, Scratch scratch) {
        return table.number(other.keys(from, count, scratch).columns(), null, count, scratch);
    }

    @Override
    public Batch keys(int from, int count, Scratch scratch) {
        return table.keys().slice(from, count);
    }

    @Override
    public void close() {
        table.close();
    }
}

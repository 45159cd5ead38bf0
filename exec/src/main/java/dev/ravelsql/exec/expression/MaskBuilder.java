package dev.ravelsql.exec.expression;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.grid.Selection;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.vector.Crop;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a batch's mask by conditions, for one thread. A condition on one axis is kept as a line along it for as long as
 * possible, as lines are short to combine, and show the box around the rows with no pass over the cells.
 */
public final class MaskBuilder implements AutoCloseable {
    private final BatchEvaluator evaluator;
    private final List<BatchEvaluator.Term> conditions;
    private final List<Vector> lines = new ArrayList<>();
    private @Nullable Vector others;
    private boolean empty;

    public MaskBuilder(List<Expr> conditions, MemoryAccount memory) {
        this.evaluator = new BatchEvaluator(memory);
        this.conditions = evaluator.prepare(conditions);
    }

    /** The batch with only the rows that meet every condition, valid until the next call; null if there are none. */
    public @Nullable Batch apply(Batch batch) {
        return narrow(batch) ? masked(batch.box(), batch.columns()) : null;
    }

    /** As {@link #apply}, with only the first columns, and in a smaller box if most of it has no rows. */
    public @Nullable Batch applyAndCrop(Batch batch, int keptColumns) {
        if (!narrow(batch)) {
            return null;
        }
        Scratch scratch = evaluator.scratch();
        Box box = batch.box();
        List<Vector> columns = batch.columns().subList(0, keptColumns);
        Box cropped = lines.isEmpty() ? box : Crop.around(lines, box, scratch);
        if (!Crop.isWorthIt(cropped, box)) {
            Batch whole = masked(box, columns);
            return whole == null ? null : Crop.of(whole, scratch);
        }
        Selection cells = Crop.cellsOf(cropped, box);
        lines.replaceAll(line -> Crop.take(line, box, cells, scratch));
        lines.removeIf(line -> Masks.all(line, cropped));
        others = others == null ? null : Crop.take(others, box, cells, scratch);
        others = others == null || Masks.all(others, cropped) ? null : others;
        return masked(cropped, Crop.take(columns, box, cells, scratch));
    }

    /** False if it is plain that no row is left. */
    private boolean narrow(Batch batch) {
        evaluator.begin(batch);
        lines.clear();
        others = batch.mask();
        empty = false;
        Conditions.applyAll(conditions, condition -> narrow(condition, batch.box()))
                .ifPresent(failed -> {
                    throw failed.failure();
                });
        return !empty;
    }

    private void narrow(BatchEvaluator.Term condition, Box box) {
        if (empty) {
            return;
        }
        Vector truth = evaluator.evaluateWhere(condition, () -> combined(box));
        if (Masks.all(truth, box)) {
            return;
        }
        if (truth.axes().size() != 1 || box.varying().size() <= 1) {
            others = Masks.and(others, truth, box, evaluator.scratch());
            empty = !Masks.any(others, box);
            return;
        }
        int place = 0;
        while (place < lines.size() && !lines.get(place).axes().equals(truth.axes())) {
            place++;
        }
        lines.add(Masks.and(place < lines.size() ? lines.remove(place) : null, truth, box, evaluator.scratch()));
        empty = !Masks.any(lines.getLast(), box);
    }

    private @Nullable Vector combined(Box box) {
        Vector mask = others;
        for (Vector line : lines) {
            mask = Masks.and(mask, line, box, evaluator.scratch());
        }
        return mask;
    }

    private @Nullable Batch masked(Box box, List<Vector> columns) {
        Vector mask = combined(box);
        return mask == null || Masks.any(mask, box) ? new Batch(box, columns, mask) : null;
    }

    @Override
    public void close() {
        evaluator.close();
    }
}

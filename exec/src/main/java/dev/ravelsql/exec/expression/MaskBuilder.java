package dev.ravelsql.exec.expression;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows a batch's mask by conditions, for one thread. */
public final class MaskBuilder implements AutoCloseable {
    private final BatchEvaluator evaluator;
    private final List<BatchEvaluator.Term> conditions;
    private @Nullable Vector mask;

    public MaskBuilder(List<Expr> conditions, MemoryAccount memory) {
        this.evaluator = new BatchEvaluator(memory);
        this.conditions = evaluator.prepare(conditions);
    }

    /** The batch with only the rows that meet every condition, valid until the next call; null if there are none. */
    public @Nullable Batch apply(Batch batch) {
        evaluator.begin(batch);
        mask = batch.mask();
        Conditions.applyAll(conditions, condition -> narrow(condition, batch.box()))
                .ifPresent(failed -> {
                    throw failed.failure();
                });
        return isEmpty(batch.box()) ? null : new Batch(batch.box(), batch.columns(), mask);
    }

    private void narrow(BatchEvaluator.Term condition, Box box) {
        if (!isEmpty(box)) {
            Vector truth = evaluator.evaluate(condition, mask);
            if (!Masks.all(truth, box)) {
                mask = Masks.and(mask, truth, box, evaluator.scratch());
            }
        }
    }

    private boolean isEmpty(Box box) {
        return mask != null && !Masks.any(mask, box);
    }

    @Override
    public void close() {
        evaluator.close();
    }
}

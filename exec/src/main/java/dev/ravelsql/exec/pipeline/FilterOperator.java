package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Box;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.expression.Conditions;
import dev.ravelsql.exec.vector.Masks;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows each batch's mask. No value is moved. */
public final class FilterOperator extends BatchOperator {
    private final BatchEvaluator evaluator;
    private final List<BatchEvaluator.Term> conditions;
    private final int keptColumns;
    private @Nullable Vector mask;

    /** Columns past the first {@code keptColumns} serve the conditions alone, and are dropped. */
    public FilterOperator(Cursor input, List<Expr> conditions, int keptColumns, MemoryAccount memory) {
        super(input);
        this.evaluator = new BatchEvaluator(memory);
        this.conditions = evaluator.prepare(conditions);
        this.keptColumns = keptColumns;
    }

    @Override
    protected @Nullable Batch apply(Batch batch) {
        evaluator.begin(batch);
        mask = batch.mask();
        Conditions.applyAll(conditions, condition -> narrow(condition, batch.box()))
                .ifPresent(failed -> {
                    throw failed.failure();
                });
        return isEmpty(batch.box())
                ? null
                : new Batch(batch.box(), batch.columns().subList(0, keptColumns), mask);
    }

    private void narrow(BatchEvaluator.Term condition, Box box) {
        if (!isEmpty(box)) {
            Vector truth = evaluator.evaluate(condition, mask);
            if (!truth.isConstant() || !truth.isTrue(0)) {
                mask = Masks.and(mask, truth, box, evaluator.scratch());
            }
        }
    }

    private boolean isEmpty(Box box) {
        return mask != null && !Masks.any(mask, box);
    }

    @Override
    protected void release() {
        evaluator.close();
    }
}

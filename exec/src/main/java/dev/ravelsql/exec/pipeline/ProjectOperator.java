package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;

/** Computes new columns over the same box and mask. */
public final class ProjectOperator extends BatchOperator {
    private final BatchEvaluator evaluator;
    private final List<BatchEvaluator.Term> expressions;

    public ProjectOperator(Cursor input, List<Expr> expressions, MemoryAccount memory) {
        super(input);
        this.evaluator = new BatchEvaluator(memory);
        this.expressions = evaluator.prepare(expressions);
    }

    @Override
    protected Batch apply(Batch batch) {
        evaluator.begin(batch);
        return new Batch(batch.box(), evaluator.evaluate(expressions, batch.mask()), batch.mask());
    }

    @Override
    protected void release() {
        evaluator.close();
    }
}

package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.exec.expression.MaskBuilder;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Narrows each batch's mask, and sheds the cells that it leaves out where they are most of the batch. */
public final class FilterOperator extends BatchOperator {
    private final MaskBuilder conditions;
    private final int keptColumns;

    /** Columns past the first {@code keptColumns} serve the conditions alone, and are dropped. */
    public FilterOperator(Cursor input, List<Expr> conditions, int keptColumns, MemoryAccount memory) {
        super(input);
        this.conditions = new MaskBuilder(conditions, memory);
        this.keptColumns = keptColumns;
    }

    @Override
    protected @Nullable Batch apply(Batch batch) {
        return conditions.applyAndCrop(batch, keptColumns);
    }

    @Override
    protected void release() {
        conditions.close();
    }
}

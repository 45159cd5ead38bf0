package dev.ravelsql.exec.pipeline;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.vector.Rows;
import org.jspecify.annotations.Nullable;

/** Gives ordinary rows: one axis and no mask. */
public final class FlattenOperator extends BatchOperator {
    private final Scratch scratch;

    public FlattenOperator(Cursor input, MemoryAccount memory) {
        super(input);
        scratch = new Scratch(memory);
    }

    @Override
    protected @Nullable Batch apply(Batch batch) {
        scratch.reset();
        return Rows.flatten(batch, scratch);
    }

    @Override
    protected void release() {
        scratch.close();
    }
}

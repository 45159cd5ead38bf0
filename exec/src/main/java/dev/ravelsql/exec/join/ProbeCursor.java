package dev.ravelsql.exec.join;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.exec.expression.MaskBuilder;
import dev.ravelsql.exec.pipeline.Cursor;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.vector.Crop;
import dev.ravelsql.exec.vector.Rows;
import org.jspecify.annotations.Nullable;

/** Gives each probe batch's pairs, and then those of its rows that the join keeps on their own. */
final class ProbeCursor implements Cursor {
    /** With fewer rows than one cell in this many, a batch is cheaper as ordinary rows. */
    private static final int SPARSE = 8;

    private final Cursor input;
    private final Matcher matcher;
    private final JoinSpec spec;
    private final boolean keepsBoxes;
    private final QueryContext context;
    private final MaskBuilder conditions;
    private final Scratch probeScratch;
    private final Scratch outputScratch;
    private @Nullable Batch probe;

    /** @param keepsBoxes whether even a sparse probe batch must stay a grid */
    ProbeCursor(Cursor input, Matcher matcher, JoinSpec spec, boolean keepsBoxes, QueryContext context) {
        this.input = input;
        this.matcher = matcher;
        this.spec = spec;
        this.keepsBoxes = keepsBoxes;
        this.context = context;
        this.conditions = new MaskBuilder(spec.join().conditions(), context.memory());
        this.probeScratch = new Scratch(context.memory());
        this.outputScratch = new Scratch(context.memory());
    }

    @Override
    public long nextMorsel() {
        return input.nextMorsel();
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            context.checkCancelled();
            outputScratch.reset();
            if (probe == null) {
                Batch batch = input.next();
                if (batch == null) {
                    return null;
                }
                probeScratch.reset();
                boolean sparse =
                        !keepsBoxes && Rows.countCells(batch) < batch.box().cells() / SPARSE;
                probe = sparse ? Rows.flatten(batch, probeScratch) : batch;
                if (probe == null) {
                    continue;
                }
                matcher.begin(probe);
            }
            Batch output = step(probe);
            if (output != null) {
                return output;
            }
        }
    }

    private @Nullable Batch step(Batch rows) {
        Batch pairs = matcher.nextPairs();
        if (pairs == null) {
            probe = null;
            return spec.probeKeep() == JoinSpec.Keep.NONE
                    ? null
                    : spec.ownRows(!spec.buildsLeft(), rows, matcher.matched(), outputScratch);
        }
        if (spec.left() == JoinSpec.Keep.NONE && spec.right() == JoinSpec.Keep.NONE) {
            return conditions.applyAndCrop(pairs, pairs.columns().size());
        }
        Batch passed = conditions.apply(pairs);
        if (passed == null) {
            return null;
        }
        matcher.confirm(passed);
        return spec.pairs() ? Crop.of(passed, outputScratch) : null;
    }

    @Override
    public void close() {
        matcher.close();
        conditions.close();
        probeScratch.close();
        outputScratch.close();
        input.close();
    }
}

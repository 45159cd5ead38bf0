package dev.ravelsql.exec.pipeline;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.batch.Batch;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The morsels of several pipelines, one pipeline after another. Each is started only when the one before has handed out
 * its last morsel, and closed as soon as no cursor is in it, so they do not all hold memory at once.
 */
public final class UnionPipeline implements Pipeline {
    private final Iterator<Supplier<Pipeline>> waiting;

    private final int parallelism;
    private final Set<Branch> open = new HashSet<>();
    private @Nullable Branch current;
    private long morsels;

    private static final class Branch {
        private final Pipeline pipeline;
        private int cursors;

        Branch(Pipeline pipeline) {
            this.pipeline = pipeline;
        }
    }

    public UnionPipeline(Iterable<Supplier<Pipeline>> inputs) {
        this(inputs, Integer.MAX_VALUE);
    }

    /** For one thread, so that no input is started before its rows are wanted. */
    public static Pipeline oneAtATime(Iterable<Supplier<Pipeline>> inputs) {
        return new UnionPipeline(inputs, 1);
    }

    private UnionPipeline(Iterable<Supplier<Pipeline>> inputs, int parallelism) {
        this.waiting = inputs.iterator();
        this.parallelism = parallelism;
    }

    @Override
    public int parallelism() {
        return parallelism;
    }

    @Override
    public Cursor open() {
        return new BranchCursor();
    }

    @Override
    public void close() {
        open.forEach(branch -> branch.pipeline.close());
        open.clear();
    }

    private final class BranchCursor implements Cursor {
        private @Nullable Branch branch;
        private @Nullable Cursor cursor;
        private @Nullable RuntimeException failure;

        @Override
        public long nextMorsel() {
            synchronized (UnionPipeline.this) {
                try {
                    return take() ? morsels++ : NO_MORSEL;
                } catch (RuntimeException e) {
                    // It belongs to this morsel, which a LIMIT may never reach.
                    failure = e;
                    return morsels++;
                }
            }
        }

        @SuppressWarnings("ReferenceEquality")
        private boolean take() {
            while (true) {
                if (cursor != null) {
                    // Asked even when another cursor has found the branch empty: the last one out may get a last
                    // morsel.
                    if (cursor.nextMorsel() != NO_MORSEL) {
                        return true;
                    }
                    current = branch == current ? null : current;
                }
                leave();
                if (current == null) {
                    if (!waiting.hasNext()) {
                        return false;
                    }
                    current = new Branch(waiting.next().get());
                    open.add(current);
                }
                cursor = current.pipeline.open();
                branch = current;
                branch.cursors++;
            }
        }

        @SuppressWarnings("ReferenceEquality")
        private void leave() {
            if (cursor != null && branch != null) {
                cursor.close();
                if (--branch.cursors == 0 && branch != current) {
                    open.remove(branch);
                    branch.pipeline.close();
                }
            }
            cursor = null;
            branch = null;
        }

        @Override
        public @Nullable Batch next() {
            if (failure != null) {
                throw failure;
            }
            return requireNonNull(cursor).next();
        }

        @Override
        public void close() {
            synchronized (UnionPipeline.this) {
                leave();
            }
        }
    }
}

package dev.ravelsql.exec;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.exec.pipeline.Cursor;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.scan.GridPipeline;
import dev.ravelsql.exec.vector.Rows;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows that each plan node gave and the time that it took, for EXPLAIN ANALYZE. */
final class Profile {
    private final Map<PlanNode, Figures> figures = Collections.synchronizedMap(new IdentityHashMap<>());

    /** The time is that of the node and all below it, summed over threads. */
    private record Figures(LongAdder rows, LongAdder nanos, AtomicBoolean streamed) {}

    Pipeline measure(PlanNode node, Supplier<Pipeline> compile) {
        Figures own =
                figures.computeIfAbsent(node, _ -> new Figures(new LongAdder(), new LongAdder(), new AtomicBoolean()));
        long start = System.nanoTime();
        Pipeline pipeline = compile.get();
        own.nanos().add(System.nanoTime() - start);
        return GridPipeline.observe(pipeline, input -> new Cursor() {
            @Override
            public long nextMorsel() {
                own.streamed().set(true);
                return input.nextMorsel();
            }

            @Override
            public @Nullable Batch next() {
                long before = System.nanoTime();
                Batch batch = input.next();
                own.nanos().add(System.nanoTime() - before);
                own.rows().add(batch == null ? 0 : Rows.countCells(batch));
                return batch;
            }

            @Override
            public void close() {
                input.close();
            }
        });
    }

    Optional<String> describe(PlanNode node) {
        return Optional.ofNullable(figures.get(node))
                .map(own -> String.format(
                        Locale.ROOT,
                        "actual: %s, %.3f ms",
                        own.streamed().get() ? own.rows().sum() + " rows" : "read by box",
                        (double) own.nanos().sum() / 1e6));
    }
}

package dev.ravelsql.exec.sort;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.memory.Buffer;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.pipeline.RangePipeline;
import dev.ravelsql.planner.plan.SortKey;
import java.util.List;

/** ORDER BY, whole or for only its first rows. */
public final class Sorting {
    private Sorting() {}

    /** Takes all of {@code input}, and gives its first {@code wanted} rows in order. */
    public static Pipeline sort(
            Pipeline input, List<Field> fields, List<SortKey> keys, long wanted, Demand demand, QueryContext context) {
        List<SortBuffer> buffers = context.drain(input, () -> new SortBuffer(fields, keys, wanted, context));
        SortBuffer all = buffers.getFirst();
        buffers.subList(1, buffers.size()).forEach(all::absorb);
        Buffer order = all.order();
        RangePipeline.Reader reader = (from, count, scratch) ->
                Batch.ofRows(count, all.read(order, from, count, scratch).subList(0, fields.size()));
        Runnable release = () -> {
            order.close();
            all.close();
        };
        return new RangePipeline(Math.min(wanted, all.size()), demand, reader, release, context);
    }
}

package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.spill.Tape;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of an aggregate over sorted rows. */
final class TapeSteps implements Steps {
    private final Tape.Head head;
    private final int argumentCount;
    private final QueryContext context;
    private List<Vector> arguments = List.of();
    private @Nullable MemorySegment mask;
    private long pageEnd;

    TapeSteps(CallInput input, QueryContext context) {
        this.head = input.values().head();
        this.argumentCount = input.call().arguments().size();
        this.context = context;
    }

    @Override
    public void read(long from, long to, Visitor visitor) {
        for (long row = from; row < to; row = pageEnd) {
            int lane = head.seek(row);
            if (head.pageEnd() != pageEnd) {
                context.checkCancelled();
                List<Vector> columns = head.columns();
                arguments = List.copyOf(columns.subList(0, argumentCount));
                mask = columns.size() > argumentCount ? columns.getLast().data() : null;
                pageEnd = head.pageEnd();
            }
            visitor.visit(arguments, mask, lane, (int) (Math.min(to, pageEnd) - row));
        }
    }

    @Override
    public void close() {
        head.close();
    }
}

package dev.ravelsql.engine.internal.output;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A batch copied to the heap, an array to a column, so that no close can harm its rows. A later page may take over its
 * arrays, unless it is kept; reading it is then an error, on any thread.
 */
public final class Page {
    public static final Page EMPTY = new Page(0, 0);

    private static final int LOOSE = 0;
    private static final int KEPT = 1;
    private static final int REUSED = 2;

    private final int rows;
    private final Values[] columns;
    private final AtomicInteger state = new AtomicInteger(LOOSE);

    private Page(int rows, int width) {
        this.rows = rows;
        this.columns = new Values[width];
    }

    /** Copies a batch, into the arrays of {@code spent} where it can. */
    public static Page copyOf(Batch batch, Page spent) {
        boolean reuse = spent != EMPTY && spent.state.compareAndSet(LOOSE, REUSED);
        VarHandle.storeStoreFence();
        Page page = new Page((int) batch.box().cells(), batch.columns().size());
        Arrays.setAll(
                page.columns,
                column -> Values.copyOf(page, batch.column(column), reuse ? spent.columns[column] : null));
        return page;
    }

    public int rows() {
        return rows;
    }

    public Values column(int index) {
        return columns[index];
    }

    /** Makes this page's arrays its own for good. */
    public void keep() {
        if (state.getPlain() != KEPT && state.compareAndExchange(LOOSE, KEPT) == REUSED) {
            throw reused();
        }
    }

    /** Throws unless what has just been read from the arrays was this page's. */
    void validate() {
        VarHandle.acquireFence();
        if (state.getPlain() == REUSED) {
            throw reused();
        }
    }

    private static RavelException reused() {
        return new RavelException(
                ErrorCode.CLOSED,
                "This row is gone: a loop over a long result reuses its rows' memory. Call keep() on the rows to keep, or use stream().");
    }
}

package dev.ravelsql.exec.window;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.exec.expression.BatchEvaluator;

/** Computes one call for batch after batch of sorted rows, on one thread. */
interface WindowColumn extends AutoCloseable {
    /** The evaluator has begun the batch, and its scratch holds the result. */
    Vector compute(Places places, BatchEvaluator evaluator);

    @Override
    void close();
}

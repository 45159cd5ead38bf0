/**
 * Runs plans.
 *
 * <pre>
 * PlanCompiler: plan node --&gt; Pipeline --open--&gt; a Cursor for each thread --next--&gt; Batch
 *
 *   scan --&gt; filter --&gt; project --+--&gt; aggregate, sort, top-N   (take all their input, then start a new pipeline)
 *                                  +--&gt; OrderedRows              (LIMIT and the result: streamed, in morsel order)
 * </pre>
 *
 * {@link dev.ravelsql.exec.Executor} is the way in. {@code vector} moves values between shapes, {@code expression}
 * evaluates over a batch, {@code function} holds the library, and {@code pipeline} spreads work over threads.
 */
package dev.ravelsql.exec;

/**
 * The public API: an {@link dev.ravelsql.engine.Engine} runs SQL and gives a {@link dev.ravelsql.engine.Result}, which
 * is read as {@link dev.ravelsql.engine.Row}s or as Arrow batches.
 *
 * <p>Nothing under {@code internal} is part of it.
 */
@org.jspecify.annotations.NullMarked
package dev.ravelsql.engine;

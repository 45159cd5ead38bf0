/**
 * The public API: an {@link dev.ravelsql.engine.Engine} runs SQL and gives a {@link dev.ravelsql.engine.Result}, which
 * is read as {@link dev.ravelsql.engine.Row}s or as Arrow batches.
 *
 * <p>The packages below this one are internal. {@code statement} runs one statement and owns what it borrows,
 * {@code catalog} turns names into tables, {@code table} stores those made by CREATE TABLE, {@code arrow} reads a
 * caller's Arrow data, {@code host} a caller's arrays, and {@code output} copies batches out of the engine's memory.
 */
@org.jspecify.annotations.NullMarked
package dev.ravelsql.engine;

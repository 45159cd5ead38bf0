/**
 * In-memory tables. Rows are only ever appended, to blocks that never move, so a version of a
 * {@link dev.ravelsql.engine.internal.table.MemoryTable} is little more than a row count: readers take no lock, and an insert
 * that fails was never seen.
 */
@org.jspecify.annotations.NullMarked
package dev.ravelsql.engine.internal.table;

/**
 * Window functions.
 *
 * <p>In general, {@link dev.ravelsql.exec.window.SortedWindow} sorts the rows and writes them to tapes, which spill,
 * together with where each partition and each group of peers ends. Threads then take whole partitions, and work out
 * each row's frame as a range of row numbers. Aggregates follow the frame as it moves, so their time does not grow
 * with its length. A window along an axis of a grid needs no sort: see {@link dev.ravelsql.exec.window.grid}.
 */
package dev.ravelsql.exec.window;

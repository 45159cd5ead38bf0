/**
 * What a source of data implements.
 *
 * <pre>
 * Connector --open--> Source --snapshot--> Dataset --> GridTable --> Column --> ChunkedArray
 *                                                                        (per query) ArrayReader --> Chunk --> Vector
 * </pre>
 *
 * A source describes its grids and decodes the cells that it is asked for. The engine turns predicates into exact
 * selections, orders the work, fetches ahead and spreads it over threads.
 */
package dev.ravelsql.core.spi;

/**
 * Reads an array's stored values, starting at {@link dev.ravelsql.storage.zarr.chunk.StoredArray}: finds a chunk in its
 * object or shard, fetches the bytes that a selection needs, and packs the selected cells.
 */
package dev.ravelsql.storage.zarr.chunk;

/**
 * Decoded values that outlive a query, for any chunked format.
 *
 * <pre>
 * KnownStore ─ KnownObject (a version, and when it was checked)
 *     │            │
 * KnownArray ─ KnownChunk (absence, ranges, order) ─ BlockRun (values, off-heap)
 * </pre>
 *
 * A format implements {@link dev.ravelsql.io.cache.ChunkSource} and reads through {@link
 * dev.ravelsql.io.cache.CachedArray}. Freshness is one comparison: an object's last check against the oldest that the
 * query may rely on.
 */
package dev.ravelsql.io.cache;

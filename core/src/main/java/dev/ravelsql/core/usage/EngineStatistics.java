package dev.ravelsql.core.usage;

/**
 * What an engine has done, and what it holds now.
 *
 * @param running statements that have begun and not ended
 * @param ended statements that have ended, in any way
 * @param failed those of them that ended in an error, cancellation included
 * @param totals the cost of those that have ended
 * @param bytesInUse off-heap memory held by queries and tables
 * @param bytesCached off-heap memory held by the cache
 */
public record EngineStatistics(
        int running, long ended, long failed, QueryStatistics totals, long bytesInUse, long bytesCached) {}

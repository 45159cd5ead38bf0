package dev.ravelsql.core.usage;

import java.time.Duration;

/**
 * What a statement has cost, or the sum over many.
 *
 * @param time from the call until the last row, a failure or closing, so a slow reader's time counts
 * @param rows those computed for the reader
 * @param bytesFetched from files and networks
 * @param bytesDecoded out of codecs
 * @param cacheHits blocks found in the cache
 * @param peakMemory the most off-heap bytes that one statement held at once
 */
public record QueryStatistics(
        Duration time, long rows, long bytesFetched, long bytesDecoded, long cacheHits, long peakMemory) {}

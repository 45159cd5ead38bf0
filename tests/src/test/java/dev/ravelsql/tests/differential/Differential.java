package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.tests.support.Rows;
import java.util.List;
import java.util.stream.LongStream;

/** What the random tests share. */
final class Differential {
    private static final List<String> CACHES = List.of("16MB", "4KB", "16MB", "200KB", "0");

    private Differential() {}

    /** {@code -Dravel.seeds=1000} runs more, and {@code -Dravel.firstSeed=N -Dravel.seeds=1} repeats one. */
    static LongStream seeds(long usualCount) {
        long first = Long.getLong("ravel.firstSeed", 0);
        return LongStream.range(first, first + Long.getLong("ravel.seeds", usualCount));
    }

    /** Runs with the grid rules on, cold and then warm, and with them off. Threads and cache size go by the turn. */
    static void assertAgrees(Ravel ravel, String sql, Rows expected, int turn, String tables) {
        String cache = CACHES.get(turn % CACHES.size());
        ravel.execute("SET chunk_cache = '0'", "SET chunk_cache = '" + cache + "'");
        for (boolean gridRules : new boolean[] {true, true, false}) {
            int threads = (turn % 2 == 0) == gridRules ? 1 : 3;
            ravel.execute("SET grid_rules = " + gridRules, "SET threads = " + threads);
            try {
                ravel.query(sql).assertMatches(expected, sql);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError(
                        "grid_rules = %s, threads = %d, chunk_cache = %s%n%s%n%s%n%s"
                                .formatted(gridRules, threads, cache, sql, e, tables),
                        e);
            }
        }
    }
}

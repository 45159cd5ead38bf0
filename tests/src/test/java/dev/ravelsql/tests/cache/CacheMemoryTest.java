package dev.ravelsql.tests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.engine.Result;
import java.io.IOException;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheMemoryTest extends CacheTestBase {
    private static final String ALL = "SELECT MAX(v) FROM g";

    @Test
    void aScanThatFitsIsCachedAtOnceAndABiggerOneLeavesItThere() throws IOException {
        write(counting("v", STEPS, 0), counting("w", STEPS, 1));
        attach(true, "never");
        ravel.execute("SET chunk_cache = '" + (STEPS + 1) * STEP_BYTES + "'");
        ravel.assertQuery(ALL + " WHERE t < 6", "359999");
        ravel.assertQuery("SELECT MAX(v), MAX(w) FROM g", "479999 | 480000");
        server.clearLog();
        ravel.assertQuery(ALL + " WHERE t < 6", "359999");
        assertThat(server.calls()).isEmpty();
    }

    @Test
    void scansThatFitTakeTurns() throws IOException {
        write(counting("v", STEPS, 0), counting("w", STEPS, 1));
        attach(false, "never");
        ravel.execute("SET chunk_cache = '" + (STEPS + 1) * STEP_BYTES + "'");
        ravel.assertQuery(ALL, "479999");
        long all = hits(ALL);
        ravel.assertQuery("SELECT MAX(w) FROM g", "480000");
        assertThat(hits("SELECT MAX(w) FROM g")).isEqualTo(all);
        assertThat(hits(ALL)).isLessThan(all / 2);
    }

    @Test
    void aMissFetchesOnlyTheBlocksThatItLacks() throws IOException {
        write(counting("v", STEPS, 0));
        attach(true, "never");
        server.clearLog();
        ravel.assertQuery(ALL + " WHERE t = 0 AND y < 150", "44999");
        ravel.assertQuery("SELECT COUNT(DISTINCT v), MAX(v) FROM g WHERE t = 0", "60000 | 59999");
        assertThat(server.bytesSent()).isEqualTo(STEP_BYTES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET chunk_cache = '0'", "SET memory_limit = '200KB'", "DETACH g"})
    void itIsFreedBy(String statement) throws IOException {
        write(counting("v", STEPS, 0));
        attach(false, "always");
        ravel.assertQuery(ALL, "479999");
        ravel.execute(statement, "SET memory_limit = '100MB'", "SET chunk_cache = '50MB'");
        assertThat(hits("SELECT MAX(v) FROM '" + store + "'")).isZero();
    }

    @Test
    void aQueryTakesMemoryFromTheCache() throws IOException {
        write(counting("v", 100, 0));
        attach(false, "never");
        ravel.execute("SET threads = 1", "SET memory_limit = '26MB'", "SET chunk_cache = '26MB'");
        ravel.assertQuery(ALL, "5999999");
        long all = hits(ALL);
        ravel.assertQuery("SELECT COUNT(DISTINCT y * 300 + x + t * 60000) FROM g WHERE t < 3", "180000");
        assertThat(hits(ALL)).isLessThan(all);
    }

    @Test
    void concurrentQueriesShareOneFetch() throws IOException {
        write(counting("v", STEPS, 0));
        attach(true, "never");
        server.latency(Duration.ofMillis(100));
        server.clearLog();
        inParallel(_ -> assertThat(number(ALL)).isEqualTo(479_999));
        assertThat(server.bytesSent()).isEqualTo(STEPS * STEP_BYTES);
    }

    @Test
    void concurrentQueriesStayRightWhileTheyEvictEachOther() throws IOException {
        write(counting("v", STEPS, 0));
        attach(false, "always");
        ravel.execute("SET chunk_cache = '" + 2 * STEP_BYTES + "'");
        inParallel(seed -> {
            Random random = new Random(seed);
            for (int i = 0; i < 60; i++) {
                int step = random.nextInt(STEPS);
                int from = random.nextInt(200);
                int to = random.nextInt(from, 200) + 1;
                double first = step * STEP_CELLS + from * 300;
                double cells = (to - from) * 300;
                String where = " FROM g WHERE v >= 0 AND t = %d AND y >= %d AND y < %d".formatted(step, from, to);
                assertThat(number("SELECT SUM(v)" + where)).isEqualTo(cells * (2 * first + cells - 1) / 2);
            }
        });
    }

    private double number(String sql) {
        try (Result result = ravel.engine().query(sql)) {
            return result.iterator().next().getDouble(0);
        }
    }

    private static void inParallel(IntConsumer client) {
        try (ExecutorService threads = Executors.newFixedThreadPool(6)) {
            IntStream.range(0, 6)
                    .mapToObj(i -> CompletableFuture.runAsync(() -> client.accept(i), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }
}

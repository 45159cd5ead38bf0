package dev.ravelsql.engine;

import static dev.ravelsql.core.error.ErrorCode.CLOSED;
import static dev.ravelsql.core.error.ErrorCode.DUPLICATE_NAME;
import static dev.ravelsql.core.error.ErrorCode.INVALID_ARGUMENT;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GridTest extends EngineFixture {
    private static final Instant START = Instant.parse("2024-03-01T00:00:00Z");

    @Test
    void everyKindOfLabelAndValueIsRead() {
        engine.register(
                "g",
                new Grid()
                        .dimension("time", new Instant[] {START, START.plusSeconds(3600)})
                        .dimension("site", new String[] {"Oslo", "Århus"})
                        .dimension("level", new float[] {0.3f, 0.1f})
                        .variable("t", new float[] {0, 1, 2, 3, 4, 5, Float.NaN, 7})
                        .variable("b", new byte[] {1, -2}, "site")
                        .variable("s", new short[] {1, -300}, "time")
                        .variable("n", new int[] {1, 2, 3, -70_000}, "time", "level")
                        .variable("l", new long[] {1, 1L << 60}, "level")
                        .variable("d", new double[] {1, 0.5}, "level"));
        assertThat(texts(
                        "SELECT concat_ws(' ', t, b, s, n, l, d) FROM g WHERE time > ? AND site = 'Århus' AND level = 0.1",
                        START))
                .containsExactly("7.0 -2 -300 -70000 1152921504606846976 0.5");
        assertThat(texts("SELECT count(t) FROM g")).containsExactly("7");
        assertThat(texts("EXPLAIN SELECT site, avg(t) FROM g GROUP BY site"))
                .anyMatch(line -> line.contains("Aggregate dense"));
    }

    @Test
    void aVariableOverSomeDimensionsFollowsThose() {
        List<String> names = List.of("x", "y", "z");
        for (int[] shape : new int[][] {{3, 3, 3}, {2, 3, 4}, {4, 3, 2}}) {
            for (int subset = 1; subset < 8; subset++) {
                Grid grid = new Grid();
                List<String> over = new ArrayList<>();
                String position = "0";
                int cells = 1;
                for (int axis = 0; axis < shape.length; axis++) {
                    grid.dimension(names.get(axis), shape[axis]);
                    if ((subset >> axis & 1) == 1) {
                        over.add(names.get(axis));
                        position = "(%s) * %d + %s".formatted(position, shape[axis], names.get(axis));
                        cells *= shape[axis];
                    }
                }
                engine.register(
                        "g", grid.variable("v", IntStream.range(0, cells).toArray(), over.toArray(String[]::new)));
                for (String filter : List.of("true", "x = 1 AND y = 2 AND z = 0", "z > 0", "v = 1")) {
                    assertThat(texts("SELECT v FROM g WHERE " + filter))
                            .as("%s where %s", over, filter)
                            .isNotEmpty()
                            .isEqualTo(texts("SELECT " + position + " FROM g WHERE " + filter.replace("v", position)));
                }
            }
        }
    }

    @Test
    void selectionsAcrossChunksMatchALoop() {
        Random random = new Random(6);
        int[] values = random.ints(5 * 700 * 600, -1000, 1000).toArray();
        engine.register(
                "g",
                new Grid()
                        .dimension("t", 5)
                        .dimension("y", IntStream.range(0, 700).toArray())
                        .dimension("x", LongStream.range(0, 600).map(x -> -x).toArray())
                        .variable("v", values));
        for (int round = 0; round < 10; round++) {
            int from = random.nextInt(700);
            int step = 1 + random.nextInt(4);
            long expected = IntStream.range(0, values.length)
                    .filter(i -> i / 600 % 700 >= from && i % 600 % step == 0)
                    .mapToLong(i -> (long) values[i] * (i / 420_000 + 1))
                    .sum();
            assertThat(row("SELECT sum(v * (t + 1)) FROM g WHERE y >= ? AND x % ? = 0", from, step)
                            .getLong(0))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aSegmentIsReadInPlaceUntilItsArenaCloses() {
        ValueLayout.OfDouble element = JAVA_DOUBLE.withOrder(ByteOrder.BIG_ENDIAN);
        Iterator<Row> running;
        try (Arena arena = Arena.ofShared()) {
            MemorySegment values = arena.allocate(element, 2_000_000);
            engine.register("g", new Grid().dimension("i", 2_000_000).variable("v", values, element));
            values.setAtIndex(element, 1_234_567, 2.5);
            assertThat(texts("SELECT i FROM g WHERE v = 2.5")).containsExactly("1234567");
            running = engine.query("SELECT v FROM g").iterator();
            assertThat(running.next().getDouble(0)).isZero();
        }
        assertFails(CLOSED, "closed by its owner", () -> running.forEachRemaining(_ -> {}));
    }

    @Test
    void mistakesAreNamed() {
        Grid grid = new Grid().dimension("y", 2).dimension("x", 3);
        assertFails(INVALID_ARGUMENT, "[2, 3]", () -> grid.variable("v", new float[5]));
        assertFails(INVALID_ARGUMENT, "in that order", () -> grid.variable("v", new float[6], "x", "y"));
        assertFails(DUPLICATE_NAME, "x", () -> grid.variable("x", new float[6]));
        try (Arena arena = Arena.ofConfined()) {
            assertFails(INVALID_ARGUMENT, "ofShared", () -> grid.variable("v", arena.allocate(48), JAVA_DOUBLE));
        }
        assertFails(
                INVALID_ARGUMENT,
                "before the variables",
                () -> grid.variable("v", new float[6]).dimension("z", 1));
    }
}

package dev.ravelsql.engine;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** Runs the kinds of query that a service does, on a generated grid in an engine of its own, so the JVM compiles them. */
final class WarmUp {
    private static final int STEPS = 24;
    private static final int SIDE = 64;
    private static final int SMALL_QUERIES_PER_SCAN = 10;
    private static final String POINT = "SELECT time, t FROM cells WHERE y = %s AND x = %s ORDER BY time";
    private static final String BOX =
            "SELECT avg(t) FROM cells WHERE time >= ? AND y BETWEEN ? AND ? + 2 AND x BETWEEN 1 AND 3";
    private static final List<String> SCANS = List.of(
            "SELECT avg(t), min(t), max(t), count(t) FROM cells",
            "SELECT y, avg(t - 273.15), sum(d) FROM cells GROUP BY y ORDER BY y DESC",
            "SELECT x, date_part('hour', time) AS h, max(t) FROM cells GROUP BY x, h",
            "SELECT count(*), max(sqrt(t * t + d * d)) FROM cells WHERE t > 280 AND d < 0.5",
            "SELECT time, y, x, t FROM cells ORDER BY t DESC LIMIT 10");

    private WarmUp() {}

    /** However short the time, each query runs at least once. */
    static void run(Duration time) {
        long start = System.nanoTime();
        SplittableRandom random = new SplittableRandom(1);
        try (Engine engine = Engine.create()) {
            engine.register("cells", grid(random));
            PreparedQuery point = engine.prepare(POINT.formatted("?", "?"));
            long leastRounds = (long) SMALL_QUERIES_PER_SCAN * SCANS.size();
            for (long round = 0;
                    round < leastRounds || System.nanoTime() - start < TimeUnit.NANOSECONDS.convert(time);
                    round++) {
                double y = random.nextInt(SIDE) / 4.0;
                double x = random.nextInt(SIDE) / 4.0;
                read(point.query(y, x));
                read(engine.query(POINT.formatted(y, x)));
                read(engine.query(BOX, LocalDate.EPOCH, y, y));
                if (round % SMALL_QUERIES_PER_SCAN == 0) {
                    read(engine.query(SCANS.get((int) (round / SMALL_QUERIES_PER_SCAN % SCANS.size()))));
                }
            }
        }
    }

    private static Grid grid(SplittableRandom random) {
        Instant[] times = new Instant[STEPS];
        Arrays.setAll(times, step -> Instant.EPOCH.plus(Duration.ofHours(step)));
        float[] degrees = new float[SIDE];
        for (int i = 0; i < SIDE; i++) {
            degrees[i] = i / 4f;
        }
        double[] fractions = random.doubles(STEPS * SIDE * SIDE).toArray();
        float[] temperatures = new float[fractions.length];
        for (int i = 0; i < fractions.length; i++) {
            temperatures[i] = fractions[i] < 0.01 ? Float.NaN : (float) (250 + 60 * fractions[i]);
        }
        return new Grid()
                .dimension("time", times)
                .dimension("y", degrees)
                .dimension("x", degrees)
                .variable("t", temperatures, "time", "y", "x")
                .variable("d", fractions, "time", "y", "x");
    }

    private static void read(Result result) {
        try (result) {
            int last = result.columns().size() - 1;
            for (Row row : result) {
                var _ = row.getDouble(last);
            }
        }
    }
}

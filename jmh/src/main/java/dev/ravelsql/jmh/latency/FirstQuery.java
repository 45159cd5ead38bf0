package dev.ravelsql.jmh.latency;

import dev.ravelsql.engine.Engine;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** A fresh JVM's first query after ATTACH. Nothing is cached, so it reads and decodes a block of each of 48 files. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up
public class FirstQuery {
    @Param({"false", "true"})
    public boolean warmUp;

    private Engine engine;

    @Setup
    public void open() throws IOException {
        engine = Engine.create();
        if (warmUp) {
            Engine.warmUp();
        }
        PointSeries.attach(engine, "30s");
    }

    @Benchmark
    public double run() {
        return PointSeries.read(engine.query(PointSeries.freshText()));
    }

    @TearDown
    public void close() {
        engine.close();
    }
}

package dev.ravelsql.jmh.query;

import static org.openjdk.jmh.annotations.Mode.AverageTime;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What the benchmarks of one query of {@code queries.sql} share. */
@State(Scope.Benchmark)
@BenchmarkMode(AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 5, time = 1)
@Fork(1)
@SuppressWarnings("NullAway.Init") // JMH calls a subclass's set-up, which calls open
public abstract class StoreBenchmark {
    Session ravel;
    Query query;

    final void open(String name) throws IOException {
        Path folder = Stores.local();
        query = Query.read("queries.sql", folder.toString(), List.of(name)).getFirst();
        ravel = new Session(Mode.STORE, Stores.attachments(folder, Mode.STORE));
    }

    @TearDown
    public void close() {
        ravel.close();
    }
}

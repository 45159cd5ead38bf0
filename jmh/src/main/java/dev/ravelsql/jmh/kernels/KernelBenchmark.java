package dev.ravelsql.jmh.kernels;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Each kernel beside its scalar twin, on data in the CPU's cache. Choose some with {@code -p kernel=SUM_FLOAT}, try
 * short runs with {@code -p lanes=50}, and add {@code -prof gc} to see that none allocates.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, then calls setUp.
public class KernelBenchmark {
    private static final int MIXED_ROUNDS = 200;

    @Param
    public Kernel kernel;

    @Param({"false", "true"})
    public boolean simd;

    /** A run much shorter lets the CPU learn the scalar loops' branches by heart. */
    @Param("65536")
    public int lanes;

    /** Whether every other kernel runs first, so that the JIT compiles shared loops as it would in a long session. */
    @Param("false")
    public boolean mixed;

    private Workbench workbench;

    @Setup
    public void setUp() {
        workbench = new Workbench(simd, lanes);
        for (int round = 0; mixed && round < MIXED_ROUNDS; round++) {
            for (Kernel other : Kernel.values()) {
                other.run(workbench);
            }
        }
    }

    @Benchmark
    public double run() {
        kernel.run(workbench);
        return workbench.result;
    }
}

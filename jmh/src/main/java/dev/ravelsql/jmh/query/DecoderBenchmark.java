package dev.ravelsql.jmh.query;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The block decoder beside the library codecs, on one thread: for every cell of 48 chunks, and for one cell of each. */
public class DecoderBenchmark extends StoreBenchmark {
    @Param({"global_mean", "point_series"})
    public String name = "";

    @Param({"block", "library"})
    public String codecs = "";

    @Setup
    public void setUp() throws IOException {
        open(name);
        ravel.execute("SET threads = 1");
        ravel.execute("SET codecs = '" + codecs + "'");
    }

    @Benchmark
    public long decode() throws IOException {
        return ravel.run(query);
    }
}

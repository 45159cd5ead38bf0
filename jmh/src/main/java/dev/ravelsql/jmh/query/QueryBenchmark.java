package dev.ravelsql.jmh.query;

import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Whole queries from the store, parsing included. */
public class QueryBenchmark extends StoreBenchmark {
    @Param({
        "box_mean",
        "point_series",
        "level_profile",
        "global_mean",
        "zonal_mean",
        "hot_cells",
        "peak_wind",
        "weighted_sst",
        "hottest",
        "climatology"
    })
    public String name = "";

    @Setup
    public void setUp() throws IOException {
        open(name);
    }

    @Benchmark
    public long run() throws IOException {
        return ravel.run(query);
    }
}

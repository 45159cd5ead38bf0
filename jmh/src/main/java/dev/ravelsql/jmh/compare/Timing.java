package dev.ravelsql.jmh.compare;

import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;

/** How every engine is timed, here and in xarray_peer.py: it warms up, and then the median run counts. */
record Timing(int threads, int warmUpSeconds, int runs) {
    interface Work {
        void run() throws IOException, SQLException;
    }

    double medianMillis(Work work) throws IOException, SQLException {
        double warmed = 0;
        do {
            warmed += millis(work);
        } while (warmed < warmUpSeconds * 1000.0);
        double[] times = new double[runs];
        for (int i = 0; i < runs; i++) {
            times[i] = millis(work);
        }
        Arrays.sort(times);
        return times[runs / 2];
    }

    private static double millis(Work work) throws IOException, SQLException {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }
}

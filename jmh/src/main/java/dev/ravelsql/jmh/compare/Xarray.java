package dev.ravelsql.jmh.compare;

import dev.ravelsql.jmh.query.Python;
import dev.ravelsql.jmh.query.Query;
import java.io.IOException;
import java.util.List;

/** xarray on the same stores, in a folder or at a URL. The script times itself, so Python's start-up does not count. */
record Xarray(String stores, Timing timing) implements Peer {
    @Override
    public String name() {
        return "xarray";
    }

    @Override
    public Outcome measure(Query query) throws IOException {
        List<Double> numbers = Python.run(
                        "xarray_peer.py",
                        stores,
                        query.name(),
                        "" + timing.threads(),
                        "" + timing.warmUpSeconds(),
                        "" + timing.runs())
                .stream()
                .map(Double::valueOf)
                .toList();
        return new Outcome(numbers.getFirst(), numbers.subList(1, numbers.size()));
    }
}

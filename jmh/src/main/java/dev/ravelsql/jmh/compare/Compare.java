package dev.ravelsql.jmh.compare;

import dev.ravelsql.jmh.query.Query;
import dev.ravelsql.jmh.query.Stores;
import dev.ravelsql.jmh.query.UncachedEngine;
import dev.ravelsql.testservers.FileServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "jmh/compare",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Times Ravel beside its peers, and fails if their answers differ.",
        footer =
                "%nThe stores, about 3 GB with their Parquet copies, are made once, in $RAVEL_STORES or else jmh/stores.")
public final class Compare implements Callable<Integer> {
    private static final int DELAY_MILLIS = 30;

    @Parameters(paramLabel = "QUERY", description = "The queries to run; all, if none is named.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--remote",
            description = "Run remote.sql, over HTTP with " + DELAY_MILLIS + " ms added to each request.")
    boolean remote;

    @Option(names = "--no-peers", description = "Time Ravel alone, and check no answer.")
    boolean alone;

    @Option(names = "--threads", description = "For each engine.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "For each query on each engine.")
    int warmUpSeconds = 3;

    @Option(names = "--runs", description = "Timed runs, of which the median counts.")
    int runs = 9;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Compare()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, SQLException {
        Timing timing = new Timing(threads, warmUpSeconds, runs);
        return (remote ? compareRemote(timing) : compareLocal(timing)) ? 0 : 1;
    }

    private boolean compareLocal(Timing timing) throws IOException, SQLException {
        Path folder = Stores.local();
        List<Query> queries = Query.read("queries.sql", folder.toString(), names);
        List<Peer> peers =
                alone ? List.of() : List.of(new Xarray(folder.toString(), timing), new DuckDb(folder, timing));
        try (UncachedEngine ravel = UncachedEngine.local(folder)) {
            return new Comparison(ravel, peers, timing).run(queries);
        }
    }

    private boolean compareRemote(Timing timing) throws IOException, SQLException {
        try (FileServer server = new FileServer(Stores.withArco());
                UncachedEngine ravel = UncachedEngine.remote(server.url())) {
            server.latency(Duration.ofMillis(DELAY_MILLIS));
            List<Peer> peers = alone ? List.of() : List.of(new Xarray(server.url(), timing));
            return new Comparison(ravel, peers, timing).run(Query.read("remote.sql", server.url(), names));
        }
    }
}

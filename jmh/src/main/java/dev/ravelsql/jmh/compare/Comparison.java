package dev.ravelsql.jmh.compare;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.jmh.query.Query;
import dev.ravelsql.jmh.query.UncachedEngine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** Runs each query on one engine after another, and prints a Markdown table as it goes. */
final class Comparison {
    private static final Set<ErrorCode> UNSUPPORTED = Set.of(ErrorCode.NOT_SUPPORTED, ErrorCode.SYNTAX_ERROR);

    private final UncachedEngine ravel;
    private final List<Peer> peers;
    private final Timing timing;
    private final List<Double> ratios = new ArrayList<>();
    private final List<String> disagreements = new ArrayList<>();

    Comparison(UncachedEngine ravel, List<Peer> peers, Timing timing) {
        this.ravel = ravel;
        this.peers = peers;
        this.timing = timing;
    }

    /** Returns whether all answers agree. */
    boolean run(List<Query> queries) throws IOException, SQLException {
        ravel.execute("SET threads = " + timing.threads());
        System.out.printf(
                "%d threads; the median of %d runs, after %d s of warm-up%n%n",
                timing.threads(), timing.runs(), timing.warmUpSeconds());
        printRow(
                "query",
                "Ravel, ms",
                peers.stream().map(peer -> peer.name() + ", ms").toList(),
                "times faster");
        printRow("---", "--:", Collections.nCopies(peers.size(), "--:"), "--:");
        for (Query query : queries) {
            compare(query);
        }
        if (!ratios.isEmpty()) {
            double mean = Math.exp(ratios.stream().mapToDouble(Math::log).sum() / ratios.size());
            System.out.printf(
                    Locale.ROOT,
                    "%nGeometric mean of %d queries: %.2f times the speed of the faster peer%n",
                    ratios.size(),
                    mean);
        }
        disagreements.forEach(System.err::println);
        return disagreements.isEmpty();
    }

    private void compare(Query query) throws IOException, SQLException {
        Outcome ours;
        try {
            double[] answer = ravel.lastColumn(query);
            ours = Outcome.of(timing.medianMillis(() -> ravel.run(query)), answer);
        } catch (RavelException e) {
            if (!UNSUPPORTED.contains(e.code())) {
                throw e;
            }
            printRow(query.name(), "unsupported", Collections.nCopies(peers.size(), ""), "");
            return;
        }
        List<Double> times = new ArrayList<>();
        for (Peer peer : peers) {
            Outcome theirs = peer.measure(query);
            times.add(theirs.millis());
            ours.difference(theirs, query.select().contains("ORDER BY"))
                    .ifPresent(how -> disagreements.add(
                            "%s: Ravel and %s disagree: %s".formatted(query.name(), peer.name(), how)));
        }
        String ratio = "";
        if (!peers.isEmpty()) {
            ratios.add(Collections.min(times) / ours.millis());
            ratio = format(ratios.getLast());
        }
        printRow(
                query.name(),
                format(ours.millis()),
                times.stream().map(Comparison::format).toList(),
                ratio);
    }

    private static String format(double number) {
        return String.format(Locale.ROOT, "%.2f", number);
    }

    private static void printRow(String query, String ours, List<String> theirs, String ratio) {
        String beside = theirs.stream().map(" %12s |"::formatted).collect(Collectors.joining());
        System.out.printf(
                "| %-20s | %12s |%s%s%n", query, ours, beside, theirs.isEmpty() ? "" : " %12s |".formatted(ratio));
    }
}

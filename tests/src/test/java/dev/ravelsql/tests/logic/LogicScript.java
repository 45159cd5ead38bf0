package dev.ravelsql.tests.logic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;

/** Reads the records of a file in SQLite's sqllogictest format. */
final class LogicScript {
    private LogicScript() {}

    sealed interface Step {}

    record Statement(String sql) implements Step {}

    /** {@code expected} is a line for each value, or one line with their count and hash. */
    record Query(int line, String sql, String sortMode, List<String> expected) implements Step {
        /** The values of rows, in the order that this query's sort mode asks for. */
        List<String> arrange(List<List<String>> rows) {
            return switch (sortMode) {
                case "nosort" -> rows.stream().flatMap(List::stream).toList();
                case "valuesort" -> rows.stream().flatMap(List::stream).sorted().toList();
                case "rowsort" ->
                    rows.stream()
                            .sorted(Comparator.comparing(row -> row.toArray(String[]::new), Arrays::compare))
                            .flatMap(List::stream)
                            .toList();
                default -> throw new IllegalArgumentException("unknown sort mode at line " + line);
            };
        }

        boolean isAnsweredBy(List<List<String>> rows) {
            List<String> values = arrange(rows);
            return expected.equals(values)
                    || expected.equals(List.of(values.size() + " values hashing to " + hash(values)));
        }
    }

    static List<Step> parse(List<String> lines) {
        List<Step> steps = new ArrayList<>();
        for (int start = 0, end; start < lines.size(); start = end + 1) {
            end = start;
            while (end < lines.size() && !lines.get(end).isEmpty()) {
                end++;
            }
            List<String> record = lines.subList(start, end).stream()
                    .filter(line -> !line.startsWith("#"))
                    .toList();
            // Either form of an answer is accepted, so the threshold for hashing doesn't matter.
            if (!record.isEmpty() && !record.getFirst().startsWith("hash-threshold")) {
                steps.add(step(start + 1, record));
            }
        }
        return steps;
    }

    private static Step step(int line, List<String> record) {
        if (record.getFirst().equals("statement ok")) {
            return new Statement(String.join("\n", record.subList(1, record.size())));
        }
        String[] header = record.getFirst().split(" ", -1);
        int divider = record.indexOf("----");
        if (!header[0].equals("query") || !header[1].matches("[IT]+") || divider < 0) {
            throw new IllegalArgumentException("unknown kind of record at line " + line);
        }
        return new Query(
                line,
                String.join("\n", record.subList(1, divider)),
                header[2],
                record.subList(divider + 1, record.size()));
    }

    private static String hash(List<String> values) {
        try {
            MessageDigest md5 = MessageDigest.getInstance("MD5");
            values.forEach(value -> md5.update((value + "\n").getBytes(UTF_8)));
            return HexFormat.of().formatHex(md5.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}

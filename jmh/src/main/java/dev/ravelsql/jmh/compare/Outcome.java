package dev.ravelsql.jmh.compare;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A query's time, and the last column of its answer. */
record Outcome(double millis, List<Double> answer) {
    /** Wide enough for float32 arithmetic that one engine does in float64. */
    private static final double TOLERANCE = 1e-6;

    static Outcome of(double millis, double[] answer) {
        return new Outcome(millis, Arrays.stream(answer).boxed().toList());
    }

    Optional<String> difference(Outcome other, boolean ordered) {
        if (answer.size() != other.answer.size()) {
            return Optional.of(answer.size() + " rows against " + other.answer.size());
        }
        List<Double> ours = ordered ? answer : answer.stream().sorted().toList();
        List<Double> theirs =
                ordered ? other.answer : other.answer.stream().sorted().toList();
        return IntStream.range(0, ours.size())
                .filter(row -> !agree(ours.get(row), theirs.get(row)))
                .mapToObj(row -> ours.get(row) + " against " + theirs.get(row) + " in row " + row)
                .findFirst();
    }

    /** Whole numbers may be counts, which must be exact. */
    private static boolean agree(double a, double b) {
        boolean whole = a == Math.rint(a) && b == Math.rint(b);
        return Math.abs(a - b) <= (whole ? 0 : TOLERANCE * Math.max(1, Math.abs(b)));
    }
}

package dev.ravelsql.tests.support;

import static org.assertj.core.api.Assertions.fail;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result in a form that two engines, or an engine and a text file, can be compared in. */
public record Rows(List<List<Cell>> rows) {
    private static final int MOST_ROWS_SHOWN = 30;

    /** In the order that unordered results are compared in. */
    public sealed interface Cell extends Comparable<Cell> {
        Pattern NUMBER = Pattern.compile("-?(\\d+(\\.\\d+)?([eE]-?\\d+)?|Infinity)");

        /** From the boxed value of a driver. */
        static Cell of(@Nullable Object value) {
            return switch (value) {
                case null -> new Null();
                case Float number -> new Approximate(number, 2e-7);
                case Double number -> new Approximate(number, 1e-9);
                case Number number -> new Exact(new BigDecimal(number.toString()));
                case LocalDateTime time ->
                    new Text(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '));
                default -> new Text(value.toString());
            };
        }

        /** From a test's text, where single quotes keep a string from being a number or NULL. */
        static Cell parse(String text) {
            if (text.equals("NULL")) {
                return new Null();
            }
            if (NUMBER.matcher(text).matches()) {
                return text.endsWith("Infinity") ? of(Double.valueOf(text)) : new Exact(new BigDecimal(text));
            }
            return new Text(text.replaceAll("^'(.*)'$", "$1"));
        }

        default boolean matches(Cell other) {
            if (this instanceof Numeric a && other instanceof Numeric b) {
                if (a instanceof Exact(BigDecimal x) && b instanceof Exact(BigDecimal y)) {
                    return x.compareTo(y) == 0;
                }
                double scale = Math.max(1, Math.min(Math.abs(a.number()), Math.abs(b.number())));
                return a.number() == b.number()
                        || Math.abs(a.number() - b.number()) <= scale * Math.max(a.tolerance(), b.tolerance());
            }
            return equals(other);
        }

        @Override
        default int compareTo(Cell other) {
            if (this instanceof Numeric a && other instanceof Numeric b) {
                return Double.compare(a.number() + 0.0, b.number() + 0.0); // -0.0 + 0.0 is 0.0
            }
            return this instanceof Numeric
                    ? -1
                    : other instanceof Numeric ? 1 : toString().compareTo(other.toString());
        }
    }

    public sealed interface Numeric extends Cell {
        double number();

        double tolerance();
    }

    record Approximate(double number, double tolerance) implements Numeric {
        @Override
        public String toString() {
            return Double.toString(number);
        }
    }

    record Exact(BigDecimal value) implements Numeric {
        @Override
        public double number() {
            return value.doubleValue();
        }

        @Override
        public double tolerance() {
            return 0;
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }

    record Text(String value) implements Cell {
        @Override
        public String toString() {
            return "'" + value + "'";
        }
    }

    record Null() implements Cell {
        @Override
        public String toString() {
            return "NULL";
        }
    }

    /** A row a line, with {@code |} between cells. */
    public static Rows parse(String text) {
        return new Rows(text.lines()
                .map(line -> Arrays.stream(line.split("\\|", -1))
                        .map(String::strip)
                        .map(Cell::parse)
                        .toList())
                .toList());
    }

    public double[] column(int index) {
        return rows.stream()
                .mapToDouble(row -> ((Numeric) row.get(index)).number())
                .toArray();
    }

    /** Fails unless the rows are the same: in order if the statement has an ORDER BY, else in any order. */
    public void assertMatches(Rows expected, String sql) {
        boolean ordered = sql.contains("ORDER BY");
        List<List<Cell>> ours = ordered ? rows : sorted();
        List<List<Cell>> theirs = ordered ? expected.rows : expected.sorted();
        for (int row = 0; row < Math.max(ours.size(), theirs.size()); row++) {
            if (row >= ours.size() || row >= theirs.size() || !matches(ours.get(row), theirs.get(row))) {
                fail(
                        "%s%nFrom row %d, expected (%d rows):%n%s%nbut got (%d rows):%n%s",
                        sql,
                        row,
                        theirs.size(),
                        new Rows(theirs.subList(row, theirs.size())),
                        ours.size(),
                        new Rows(ours.subList(row, ours.size())));
            }
        }
    }

    private static boolean matches(List<Cell> a, List<Cell> b) {
        return a.size() == b.size()
                && IntStream.range(0, a.size()).allMatch(i -> a.get(i).matches(b.get(i)));
    }

    private List<List<Cell>> sorted() {
        return rows.stream()
                .sorted((a, b) -> Arrays.compare(a.toArray(Cell[]::new), b.toArray(Cell[]::new)))
                .toList();
    }

    @Override
    public String toString() {
        return rows.stream()
                .limit(MOST_ROWS_SHOWN)
                .map(row -> row.stream().map(Cell::toString).collect(Collectors.joining(" | ")))
                .collect(Collectors.joining("\n"));
    }
}

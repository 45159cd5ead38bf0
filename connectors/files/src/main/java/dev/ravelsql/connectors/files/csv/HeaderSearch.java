package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells titles, the header and data apart, mostly by where numbers and dates begin. */
final class HeaderSearch {
    private static final int ROWS_TO_COMPARE = 20;
    private static final int MOST_TITLES = 50;
    private static final Pattern YEAR = Pattern.compile("(1[89]|2[01])\\d\\d");

    private final OpenFile file;
    private final CsvFormat format;
    private final List<Line> lines;
    private final int width;

    private enum Verdict {
        /** Words stand above values. */
        HEADER,
        /** Words stand above words, or above nothing. */
        WORDS,
        DATA,
        UNCLEAR
    }

    private HeaderSearch(OpenFile file, CsvFormat format, Head head) {
        this.file = file;
        this.format = format;
        this.lines = head.lines();
        int size = head.usualSize();
        this.width = lines.stream()
                .filter(line -> line.cells().size() == size)
                .mapToInt(Line::extent)
                .max()
                .orElse(0);
    }

    static Shape find(OpenFile file, CsvFormat format) throws IOException {
        Head head = Head.of(file, format);
        if (head.lines().isEmpty()) {
            return new Shape(head.dialect(), 0, List.of());
        }
        HeaderSearch search = new HeaderSearch(file, format, head);
        int start = format.skip().isPresent() || format.headerRows().equals(OptionalInt.of(0)) ? 0 : search.titles();
        int headerRows = format.headerRows().orElseGet(() -> search.headerRows(start));
        if (start + headerRows > head.lines().size()) {
            throw CsvFormat.invalid("header_rows", "a smaller number for " + file.name());
        }
        long lastHeaderLine =
                headerRows == 0 ? 0 : head.lines().get(start + headerRows - 1).number();
        return new Shape(
                head.dialect(), lastHeaderLine, search.names(head.lines().get(start), headerRows > 0));
    }

    /** Short or sparse lines are titles only if a header follows. Otherwise they might be data. */
    private int titles() {
        int start = 0;
        while (start < lines.size() && mayBeTitle(lines.get(start))) {
            start++;
        }
        if (start == 0 || start == lines.size()) {
            return 0;
        }
        return switch (judge(start)) {
            case HEADER -> start;
            case WORDS -> {
                refuseEarlierHeader(start);
                yield start;
            }
            case DATA, UNCLEAR -> 0;
        };
    }

    /** Among nothing but words, only more space than the rows have between them shows that a line is a title. */
    private void refuseEarlierHeader(int start) {
        long spacing = start + 1 < lines.size() ? distanceAbove(start + 1) : 1;
        int top = start;
        while (top > 0 && distanceAbove(top) <= spacing) {
            top--;
        }
        if (top < start) {
            long number = lines.get(top).number();
            throw unclear(
                    "line " + number + " may be its header, or a title above that",
                    "skip := " + (number - 1) + ") or skip := "
                            + (lines.get(start).number() - 1));
        }
    }

    private long distanceAbove(int index) {
        return lines.get(index).number() - lines.get(index - 1).number();
    }

    private boolean mayBeTitle(Line line) {
        return line.cells().size() < width || 2 * line.filled() <= width || (line.extent() <= 2 && width > 2);
    }

    private int headerRows(int start) {
        Verdict verdict = judge(start);
        if (verdict == Verdict.UNCLEAR) {
            throw unclear(
                    "line " + lines.get(start).number() + " may be a header or data",
                    "header := true) or header := false");
        }
        if (format.skip().isEmpty()) {
            refuseLaterHeader(start, verdict);
        }
        if (verdict == Verdict.DATA) {
            return 0;
        }
        if (start + 1 < lines.size() && judge(start + 1) == Verdict.HEADER) {
            Line second = lines.get(start + 1);
            throw unclear(
                    "line " + second.number()
                            + " has words where later rows have values, so it may be units, the names, or data",
                    "header_rows := 2), skip := " + (second.number() - 1) + " or header_rows := 1");
        }
        return 1;
    }

    /** Titles as wide as the table, such as {@code Station:,Oslo}, pass for its first rows. */
    private void refuseLaterHeader(int start, Verdict first) {
        for (int index = start + 1; index < Math.min(lines.size(), start + MOST_TITLES); index++) {
            Line line = lines.get(index);
            boolean setApart = distanceAbove(index) > 1;
            boolean suspect = index == start + 1 ? first == Verdict.DATA : setApart;
            if (suspect && line.filled() == width && judge(index) == Verdict.HEADER) {
                throw unclear(
                        "line " + line.number() + " may be its header, with titles above it, or data",
                        "skip := " + (line.number() - 1) + ") or header := " + (first != Verdict.DATA));
            }
        }
    }

    private Verdict judge(int index) {
        Line line = lines.get(index);
        List<Line> below = lines.subList(index + 1, Math.min(lines.size(), index + 1 + ROWS_TO_COMPARE));
        boolean yearsAreNames = !below.isEmpty() && hasYearsForNames(line, below.getFirst());
        boolean wordAboveValues = yearsAreNames;
        boolean valueAboveValues = false;
        boolean anyValue = false;
        boolean gapAboveValues = false;
        for (int column = 0; column < line.cells().size(); column++) {
            String cell = line.cell(column);
            if (Spellings.isUsualNull(cell)) {
                // A first column of row numbers often has no name.
                gapAboveValues |= column > 0 && holdsValues(below, column);
            } else if (!(yearsAreNames && isYear(cell))) {
                boolean value = Spellings.looksTyped(cell);
                boolean aboveValues = holdsValues(below, column);
                wordAboveValues |= !value && aboveValues;
                valueAboveValues |= value && aboveValues;
                anyValue |= value;
            }
        }
        if (wordAboveValues) {
            return valueAboveValues ? Verdict.UNCLEAR : Verdict.HEADER;
        }
        return anyValue ? Verdict.DATA : gapAboveValues ? Verdict.UNCLEAR : Verdict.WORDS;
    }

    /** As in {@code country,2019,2020}. */
    private static boolean hasYearsForNames(Line line, Line next) {
        int[] years = IntStream.range(0, line.cells().size())
                .filter(column -> isYear(line.cell(column)))
                .toArray();
        return years.length > 1
                && IntStream.range(1, years.length)
                        .allMatch(i -> line.cell(years[i - 1]).compareTo(line.cell(years[i])) < 0)
                && IntStream.of(years).noneMatch(column -> isYear(next.cell(column)))
                && line.cells().stream().allMatch(cell -> isYear(cell) || !Spellings.looksTyped(cell));
    }

    private static boolean isYear(String cell) {
        return YEAR.matcher(cell).matches();
    }

    private static boolean holdsValues(List<Line> rows, int column) {
        List<String> cells = rows.stream()
                .map(row -> row.cell(column))
                .filter(cell -> !Spellings.isUsualNull(cell))
                .toList();
        return 2 * cells.stream().filter(Spellings::looksTyped).count() > cells.size();
    }

    private List<String> names(Line first, boolean isHeader) {
        // A delimiter at the end of each line makes no column.
        int count = isHeader
                ? Math.max(first.extent(), Math.min(first.cells().size(), width))
                : first.cells().size();
        if (format.names().size() > count) {
            throw CsvFormat.invalid("names", "at most " + count + " names for " + file.name());
        }
        return IntStream.range(0, count)
                .mapToObj(column -> column < format.names().size()
                        ? format.names().get(column)
                        : isHeader && !first.cell(column).isBlank()
                                ? first.cell(column).strip()
                                : "column" + column)
                .toList();
    }

    private RavelException unclear(String doubt, String choices) {
        return file.failure(ErrorCode.INVALID_ARGUMENT, doubt + ". Say which with read_csv(..., " + choices);
    }
}

package dev.ravelsql.connectors.files.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import dev.ravelsql.connectors.files.OpenFile;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The first records of a file, split in the dialect that suits them best. */
record Head(Dialect dialect, List<Line> lines) {
    private static final int FIRST_TRY = 64 << 10;
    private static final int ENOUGH_LINES = 20;
    private static final int MOST_LINES = 500;
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final Pattern DECIMAL_COMMA = Pattern.compile("-?\\d+(,\\d+)?");

    static Head of(OpenFile file, CsvFormat format) throws IOException {
        try (Reader reader = new FileText(file, format)) {
            StringBuilder text = new StringBuilder();
            char[] buffer = new char[FIRST_TRY];
            for (int wanted = FIRST_TRY, count = 0; ; wanted *= 4) {
                while (text.length() < wanted && (count = reader.read(buffer)) >= 0) {
                    text.append(buffer, 0, count);
                }
                Head head = best(text.toString(), format);
                if (count < 0 || head.lines.size() >= ENOUGH_LINES || wanted >= Dialect.MOST_CHARACTERS) {
                    return head;
                }
            }
        }
    }

    private static Head best(String text, CsvFormat format) {
        List<Head> heads = format.delimiter().map(List::of).orElse(DELIMITERS).stream()
                .filter(delimiter -> delimiter != format.quote())
                .map(delimiter -> split(text, delimiter, format.quote()))
                .toList();
        return heads.stream()
                .filter(Head::isOneColumnOfNumbers)
                .findFirst()
                .orElseGet(() -> heads.stream()
                        .max(Comparator.comparingLong(Head::regularLines).thenComparingDouble(Head::shareOfValues))
                        .orElseThrow());
    }

    private static Head split(String text, char delimiter, char quote) {
        boolean spaced =
                delimiter != ' ' && (text.contains(delimiter + " " + quote) || text.contains(quote + " " + delimiter));
        Dialect dialect = new Dialect(delimiter, quote, spaced);
        List<Line> lines = new ArrayList<>();
        try {
            for (Iterator<Line> all = dialect.split(Reader.of(text)); all.hasNext() && lines.size() < MOST_LINES; ) {
                lines.add(all.next());
            }
        } catch (CsvParseException e) {
            // The lines so far speak for this dialect. If it wins all the same, reading reports the fault.
            return new Head(dialect, lines);
        }
        // The last is the end mark, or may be cut.
        return new Head(dialect, lines.subList(0, Math.max(0, lines.size() - 1)));
    }

    /** The number of cells that accounts for the most cells, so that a few short titles do not outvote a short table. */
    int usualSize() {
        Map<Integer, Long> counts = lines.stream()
                .collect(Collectors.groupingBy(line -> line.cells().size(), TreeMap::new, Collectors.counting()));
        return counts.entrySet().stream()
                .max(Comparator.comparingLong(size -> size.getKey() * (2 * size.getValue() - 1)))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private long regularLines() {
        int size = usualSize();
        return size < 2
                ? 0
                : lines.stream().filter(line -> line.cells().size() == size).count();
    }

    /** Splitting {@code 1,5;2,5} at commas is as regular as at semicolons, but leaves rubbish. */
    private double shareOfValues() {
        return usualSize() < 2
                ? 0
                : lines.stream()
                        .limit(ENOUGH_LINES)
                        .flatMap(line -> line.cells().stream().limit(ENOUGH_LINES))
                        .mapToInt(cell -> Spellings.looksTyped(cell) ? 1 : 0)
                        .average()
                        .orElse(0);
    }

    /** One name above numbers with decimal commas, which would otherwise pass for a title above two columns. */
    private boolean isOneColumnOfNumbers() {
        return lines.size() > 1
                && !lines.getFirst().cell(0).contains(",")
                && lines.stream().allMatch(line -> line.cells().size() == 1)
                && lines.stream()
                        .skip(1)
                        .allMatch(line -> DECIMAL_COMMA.matcher(line.cell(0)).matches());
    }
}

package dev.ravelsql.tests.sql;

import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a grid from text, a variable a line:
 *
 * <pre>name(y 2, x 3) FLOAT32 chunks(1, 2) absent(0) with(units: K) = 1 2 null</pre>
 *
 * The values repeat to fill the array, and with none it counts from 0.
 */
final class GridText {
    private static final Pattern LINE = Pattern.compile(
            "(\\w+)\\((.*?)\\) (\\w+)(?: chunks\\((.*?)\\))?(?: absent\\((.*?)\\))?(?: with\\((.*?)\\))?(?: = (.*))?");

    private GridText() {}

    static Grid parse(List<String> lines) {
        return Grid.of(lines.stream().map(GridText::variable).toList());
    }

    private static Variable variable(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            throw new IllegalArgumentException("Not a variable: " + line);
        }
        Encoding encoding = Encoding.valueOf(parts.group(3));
        List<Dimension> dimensions = split(parts.group(2), ", ")
                .map(text -> text.split(" ", 2))
                .map(pair -> new Dimension(pair[0], Integer.parseInt(pair[1])))
                .toList();
        double[] cells = split(parts.group(7), " +")
                .mapToDouble(text -> cell(encoding, text))
                .toArray();
        List<Long> absent = split(parts.group(5), ", ").map(Long::valueOf).toList();
        Variable variable = Variable.of(
                        parts.group(1),
                        encoding,
                        dimensions,
                        i -> cells.length == 0 ? (double) i : cells[(int) (i % cells.length)])
                .storing(chunk -> !absent.contains(chunk))
                .described(split(parts.group(6), ", ")
                        .map(text -> text.split(": ", 2))
                        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
        return parts.group(4) == null
                ? variable
                : variable.chunked(
                        split(parts.group(4), ", ").map(Integer::valueOf).toList());
    }

    private static double cell(Encoding encoding, String text) {
        return text.equals("null")
                ? Double.NaN
                : encoding == Encoding.TEXT ? Encoding.WORDS.indexOf(text) : Double.parseDouble(text);
    }

    private static Stream<String> split(@Nullable String text, String separator) {
        return text == null || text.isEmpty()
                ? Stream.empty()
                : Pattern.compile(separator).splitAsStream(text);
    }
}

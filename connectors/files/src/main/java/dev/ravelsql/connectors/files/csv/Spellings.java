package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.core.spi.Options;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The spellings that the options leave open, the likeliest and narrowest first. */
final class Spellings {
    private static final Set<String> USUAL_NULLS =
            Set.of("", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NAN", "NULL", "null", "None", "\\N");
    private static final Spelling BOOLEAN = new Spelling(
            Primitive.BOOLEAN,
            Spelling.Habit.NONE,
            cell -> cell.equalsIgnoreCase("true")
                    ? Value.of(true)
                    : cell.equalsIgnoreCase("false") ? Value.of(false) : null);
    private static final Spellings USUAL = new Spellings(CsvFormat.of(Options.NONE));
    private static final Pattern DIGITS = Pattern.compile("[-+(]?\\d[\\d.,:/ -]*[%)]?");

    private final CsvFormat format;
    private final List<Character> decimalMarks;
    private final List<Spelling> guessable = new ArrayList<>();

    Spellings(CsvFormat format) {
        this.format = format;
        this.decimalMarks = format.decimal().map(List::of).orElse(List.of('.', ','));
        guessable.add(BOOLEAN);
        // Before numbers, as a format may ask for 20240131 to be a date.
        guessable.addAll(Times.spellings(Primitive.DATE, format.dateFormat()));
        guessable.addAll(Times.spellings(TimestampType.TIMESTAMP, format.dateFormat()));
        guessable.add(Numbers.WHOLE);
        decimalMarks.forEach(mark -> guessable.add(Numbers.guessed(mark)));
    }

    List<Spelling> guessable() {
        return guessable;
    }

    /** For a column whose type is given. */
    List<Spelling> of(DataType type) {
        if (type == Primitive.VARCHAR) {
            return List.of(Spelling.TEXT);
        }
        if (type.isNumeric()) {
            return decimalMarks.stream()
                    .map(mark -> Numbers.declared(type, mark))
                    .toList();
        }
        if (type.isTime()) {
            return Times.spellings(type, format.dateFormat());
        }
        return List.of(new Spelling(
                type,
                Spelling.Habit.NONE,
                cell -> ValueText.tryParse(type, cell).orElse(null)));
    }

    /** Among words, NA may well be Namibia, so there only the marker that the options name is NULL. */
    boolean isNull(String cell, boolean amongWords) {
        if (format.nullText().isPresent()) {
            return cell.isEmpty() || cell.equals(format.nullText().get());
        }
        return amongWords ? cell.isEmpty() : isUsualNull(cell);
    }

    static boolean isUsualNull(String cell) {
        return cell.length() <= 4 && USUAL_NULLS.contains(cell);
    }

    /** Whether a cell is unlike a column's name: a value of some type, or a code in digits. */
    static boolean looksTyped(String cell) {
        return DIGITS.matcher(cell).matches()
                || (!cell.isEmpty()
                        && USUAL.guessable.stream()
                                .anyMatch(spelling -> spelling.parser().parse(cell) != null));
    }
}

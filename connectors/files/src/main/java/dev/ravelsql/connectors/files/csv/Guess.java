package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The spellings that fit all that has been seen of one column. */
final class Guess {
    private final String name;
    private final boolean declared;
    private final List<Spelling> fitting;
    private boolean anyValue;
    private boolean anyPoint;
    private boolean anyComma;
    private boolean anyLetter;

    /** The first cell that two spellings of one type read differently. */
    private @Nullable String disputed;

    private long disputedLine;

    Guess(String name, List<Spelling> spellings, boolean declared) {
        this.name = name;
        this.fitting = new ArrayList<>(spellings);
        this.declared = declared;
    }

    void see(String cell, long line) {
        anyValue = true;
        // Every wider kind of number would take a whole one, and agree on it.
        if (fitting.isEmpty()
                || (fitting.getFirst().equals(Numbers.WHOLE)
                        && Numbers.WHOLE.parser().parse(cell) != null)) {
            return;
        }
        anyPoint |= cell.indexOf('.') >= 0;
        anyComma |= cell.indexOf(',') >= 0;
        anyLetter = anyLetter || cell.chars().anyMatch(Character::isLetter);
        Value first = null;
        DataType narrowest = null;
        List<Spelling> misfits = new ArrayList<>(0);
        for (Spelling spelling : fitting) {
            Value value = spelling.parser().parse(cell);
            if (value == null) {
                misfits.add(spelling);
            } else if (first == null) {
                first = value;
                narrowest = spelling.type();
            } else if (disputed == null && spelling.type().equals(narrowest) && !value.equals(first)) {
                disputed = cell;
                disputedLine = line;
            }
        }
        // A value that breaks a declared type is reported when it is read.
        if (first != null || !declared) {
            fitting.removeAll(misfits);
        }
    }

    /** The habit that this column proves, if any. */
    Spelling.Habit habit() {
        return anyValue && rivals().size() == 1 ? fitting.getFirst().habit() : Spelling.Habit.NONE;
    }

    /** Whether later rows may yet decide between two readings. */
    boolean isOpen(Set<Spelling.Habit> habits, char delimiter) {
        List<Spelling> rivals = preferred(habits, delimiter);
        return anyValue
                && rivals.size() > 1
                && (disputed != null || rivals.getFirst().type().isTime());
    }

    /** Empty if there was no value to go by. */
    Optional<Spelling> result(Set<Spelling.Habit> habits, char delimiter, OpenFile file) {
        if (!anyValue && !declared) {
            return Optional.empty();
        }
        List<Spelling> rivals = preferred(habits, delimiter);
        if (rivals.size() > 1 && disputed != null) {
            String mark = disputed.replaceAll("^\\d+(.).*", "$1");
            String doubt = rivals.getFirst().type().isTime()
                    ? "may be day-first or month-first. Say which with read_csv(..., date_format := '%d/%m/%Y') or '%m/%d/%Y'"
                            .replace("/", mark)
                    : "may have a decimal mark or a mark between thousands. Say which is the decimal one with read_csv(..., decimal := '.') or ','";
            throw file.failure(
                    ErrorCode.INVALID_ARGUMENT,
                    "%s on line %d, in column %s, %s"
                            .formatted(ValueText.quote(disputed), disputedLine, ValueText.quote(name), doubt));
        }
        return Optional.of(rivals.isEmpty() ? Spelling.TEXT : narrowed(rivals.getFirst()));
    }

    /** Numbers whose only marks stand between thousands are whole. */
    private Spelling narrowed(Spelling spelling) {
        if (declared || spelling.type() != Primitive.DOUBLE) {
            return spelling;
        }
        boolean comma = spelling.habit() == Spelling.Habit.DECIMAL_COMMA;
        char mark = comma ? ',' : '.';
        boolean whole = !anyLetter && !(comma ? anyComma : anyPoint);
        return whole ? Numbers.declared(IntegerType.BIGINT, mark) : Numbers.withoutRounding(spelling, mark);
    }

    /** The narrowest type's spellings. One that the options give has no rival. */
    private List<Spelling> rivals() {
        return fitting.stream()
                .filter(spelling -> spelling.type().equals(fitting.getFirst().type()))
                .limit(!fitting.isEmpty() && fitting.getFirst().habit() == Spelling.Habit.NONE ? 1 : Long.MAX_VALUE)
                .toList();
    }

    private List<Spelling> preferred(Set<Spelling.Habit> habits, char delimiter) {
        List<Spelling> rivals = rivals();
        List<Spelling> habitual = rivals.stream()
                .filter(spelling -> habits.contains(spelling.habit()))
                .toList();
        if (habitual.size() == 1) {
            return habitual;
        }
        // Semicolons between fields go with decimal commas. A mark that goes against the delimiter stays in doubt.
        boolean semicolons = delimiter == ';';
        if (rivals.size() < 2
                || disputed == null
                || !rivals.getFirst().type().isNumeric()
                || disputed.contains(",") != semicolons) {
            return rivals;
        }
        return List.of(semicolons ? rivals.getLast() : rivals.getFirst());
    }
}

package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Dates in some order of day, month and year, with or without a time of day. */
final class Times {
    private static final String YEAR = "(?<year>\\d{4})";
    private static final String MONTH = "(?<month>\\d\\d?)";
    private static final String MONTH_NAME = "(?<month>[a-z]{3,9})";
    private static final String DAY = "(?<day>\\d\\d?)";
    private static final String HOUR = "(?<hour>\\d\\d?)";
    private static final String MINUTE = "(?<minute>\\d\\d)";
    private static final String SECOND = "(?<second>\\d\\d)";
    private static final String FRACTION = "(?<fraction>\\d{1,9})";
    private static final String HALF = "(?<half>[ap]m)";
    private static final String ZONE = "(?:z|utc|(?<sign>[-+])(?<zoneHour>0\\d|1[0-4])(?::?(?<zoneMinute>[0-5]\\d))?)";
    private static final String CLOCK = "(?:(?:t|,? +)" + HOUR + ":" + MINUTE + "(?::" + SECOND + "(?:[.,]" + FRACTION
            + ")?)?(?: ?" + HALF + ")?(?: ?" + ZONE + ")?)?";
    private static final String MARK = "(?<mark>[-/.])";
    private static final String SAME_MARK = "\\k<mark>";

    /** As in POSIX, a year of two digits lies in the hundred years from this one. */
    private static final int PIVOT_YEAR = 1969;

    private static final long MICROS_PER_MINUTE = 60_000_000;

    private Times() {}

    /** Year-first dates are always understood. A format stands in for all the other orders. */
    static List<Spelling> spellings(DataType type, Optional<String> format) {
        Spelling yearFirst = spelling(type, Spelling.Habit.NONE, YEAR + MARK + MONTH + SAME_MARK + DAY + CLOCK);
        if (format.isPresent()) {
            return List.of(spelling(type, Spelling.Habit.NONE, translate(format.get())), yearFirst);
        }
        return List.of(
                yearFirst,
                spelling(type, Spelling.Habit.DAY_FIRST, DAY + MARK + MONTH + SAME_MARK + YEAR + CLOCK),
                spelling(type, Spelling.Habit.MONTH_FIRST, MONTH + MARK + DAY + SAME_MARK + YEAR + CLOCK),
                spelling(type, Spelling.Habit.NONE, DAY + "[- ]" + MONTH_NAME + "[- ]" + YEAR + CLOCK),
                spelling(type, Spelling.Habit.NONE, MONTH_NAME + " " + DAY + ",? " + YEAR + CLOCK));
    }

    private static String translate(String format) {
        String regex = Pattern.compile("%?.")
                .matcher(format)
                .replaceAll(part -> Matcher.quoteReplacement(
                        switch (part.group()) {
                            case "%Y" -> YEAR;
                            case "%y" -> "(?<year>\\d\\d)";
                            case "%m" -> MONTH;
                            case "%b", "%B" -> MONTH_NAME;
                            case "%d" -> DAY;
                            case "%H", "%I" -> HOUR;
                            case "%M" -> MINUTE;
                            case "%S" -> SECOND;
                            case "%f" -> FRACTION;
                            case "%p" -> HALF;
                            case "%z" -> ZONE;
                            default -> {
                                if (part.group().startsWith("%")) {
                                    throw badFormat();
                                }
                                yield Pattern.quote(part.group());
                            }
                        }));
        if (Stream.of("<year>", "<month>", "<day>").allMatch(regex::contains)) {
            return regex.contains(HOUR) ? regex : regex + CLOCK;
        }
        throw badFormat();
    }

    private static RavelException badFormat() {
        return CsvFormat.invalid(
                "date_format",
                "a format such as '%d/%m/%Y', with a year (%Y, %y), a month (%m, %b, %B) and a day (%d), and perhaps %H, %I, %M, %S, %f, %p and %z, each once");
    }

    private static Spelling spelling(DataType type, Spelling.Habit habit, String regex) {
        Pattern pattern;
        try {
            pattern = Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
        } catch (PatternSyntaxException e) {
            throw badFormat();
        }
        Map<String, Integer> groups = pattern.namedGroups();
        return new Spelling(type, habit, cell -> {
            Matcher match = pattern.matcher(cell);
            try {
                return match.matches() ? new Parts(cell, match, groups).value(type) : null;
            } catch (DateTimeException e) {
                return null;
            }
        });
    }

    private record Parts(String cell, Matcher match, Map<String, Integer> groups) {
        @Nullable
        Value value(DataType type) {
            int written = number("year");
            int year = text("year").length() > 2 ? written : PIVOT_YEAR + Math.floorMod(written - PIVOT_YEAR, 100);
            long day = LocalDate.of(year, month(), number("day")).toEpochDay();
            if (type == Primitive.DATE) {
                return text("hour").isEmpty() ? Value.of(day) : null;
            }
            String half = text("half");
            int hour = number("hour");
            if (!half.isEmpty()) {
                hour = hour > 12 ? -1 : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
            }
            String fraction = text("fraction");
            long micros = fraction.isEmpty() ? 0 : Long.parseLong((fraction + "00000").substring(0, 6));
            // Stations often end a day with 24:00.
            boolean endOfDay = hour == 24 && number("minute") == 0 && number("second") == 0 && micros == 0;
            long clock = endOfDay
                    ? TimestampType.MICROS_PER_DAY
                    : LocalTime.of(hour, number("minute"), number("second")).toNanoOfDay() / 1000 + micros;
            long offset = (number("zoneHour") * 60L + number("zoneMinute")) * MICROS_PER_MINUTE;
            return Value.of(
                    day * TimestampType.MICROS_PER_DAY + clock + (text("sign").equals("-") ? offset : -offset));
        }

        private int month() {
            String month = text("month");
            if (Numbers.isDigit(month.charAt(0))) {
                return number("month");
            }
            return Stream.of(Month.values())
                    .filter(named -> named.name().regionMatches(true, 0, month, 0, month.length()))
                    .mapToInt(Month::getValue)
                    .findFirst()
                    .orElse(0);
        }

        private String text(String part) {
            Integer group = groups.get(part);
            return group == null ? "" : Objects.toString(match.group(group), "");
        }

        private int number(String part) {
            Integer group = groups.get(part);
            return group == null || match.start(group) < 0
                    ? 0
                    : Integer.parseInt(cell, match.start(group), match.end(group), 10);
        }
    }
}

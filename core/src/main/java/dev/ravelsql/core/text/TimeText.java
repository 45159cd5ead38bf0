package dev.ravelsql.core.text;

import static dev.ravelsql.core.text.NumberText.pad;
import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;

import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.time.CalendarDate;
import dev.ravelsql.core.type.Value;
import java.math.BigInteger;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and timestamps as text. What it parses is stripped and in lower case. */
final class TimeText {
    static final long MICROS_PER_SECOND = 1_000_000;

    private static final Pattern TIMESTAMP = Pattern.compile(
            "(?<year>-?\\d{2,7})(?<mark>[-/ ])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?)(?<bc> \\(bc\\))?"
                    + "(?:(?:t| +)(?<hour>\\d\\d?):(?<minute>\\d\\d?)(?::(?<second>\\d\\d?)(?:\\.(?<fraction>\\d*))?)?"
                    + "(?:z| utc|(?<sign>[+-])(?<zoneHour>\\d\\d)(?::?(?<zoneMinute>\\d\\d))?)?)?");

    private TimeText() {}

    static StringBuilder appendDate(StringBuilder text, long day) {
        // An INTEGER of days is all that a DATE holds; the clamp is for lanes that no row reaches.
        return date(text, Calendar.PROLEPTIC_GREGORIAN, Math.clamp(day, Integer.MIN_VALUE, Integer.MAX_VALUE));
    }

    static StringBuilder appendTimestamp(StringBuilder text, Calendar calendar, long micros) {
        date(text, calendar, Math.floorDiv(micros, MICROS_PER_DAY));
        return appendClock(text.append(' '), Math.floorMod(micros, MICROS_PER_DAY));
    }

    /** Appends the size of {@code micros}, whatever its sign, as hours, minutes and seconds. */
    static StringBuilder appendClock(StringBuilder text, long micros) {
        long seconds = Math.abs(micros / MICROS_PER_SECOND);
        pad(text, seconds / 3600, 2).append(':');
        pad(text, seconds / 60 % 60, 2).append(':');
        pad(text, seconds % 60, 2);
        long fraction = Math.abs(micros % MICROS_PER_SECOND);
        if (fraction == 0) {
            return text;
        }
        int digits = 6;
        for (; fraction % 10 == 0; fraction /= 10) {
            digits--;
        }
        return pad(text.append('.'), fraction, digits);
    }

    static Optional<Value> parseDate(String text) {
        Matcher match = TIMESTAMP.matcher(text);
        return day(Calendar.PROLEPTIC_GREGORIAN, match)
                .filter(day -> Math.abs(day) < Integer.MAX_VALUE)
                .map(day -> Value.of(day.longValue()));
    }

    /** A time with an offset is moved to UTC. */
    static Optional<Value> parseTimestamp(Calendar calendar, String text) {
        Matcher match = TIMESTAMP.matcher(text);
        return day(calendar, match).flatMap(day -> {
            long offset = (number(match, "zoneHour") * 60L + number(match, "zoneMinute")) * 60 * MICROS_PER_SECOND;
            long time = clock(match) + ("-".equals(match.group("sign")) ? offset : -offset);
            BigInteger micros = BigInteger.valueOf(day)
                    .multiply(BigInteger.valueOf(MICROS_PER_DAY))
                    .add(BigInteger.valueOf(time));
            return micros.bitLength() < Long.SIZE ? Optional.of(Value.of(micros.longValue())) : Optional.empty();
        });
    }

    private static Optional<Long> day(Calendar calendar, Matcher match) {
        if (!match.matches()) {
            return Optional.empty();
        }
        int written = number(match, "year");
        int year = match.group("bc") == null ? written : 1 - written;
        int month = number(match, "month");
        int day = number(match, "day");
        boolean valid = calendar.hasDate(year, month, day)
                && (match.group("bc") == null || written > 0)
                && number(match, "minute") < 60
                && number(match, "second") < 60
                && clock(match) <= MICROS_PER_DAY;
        return valid ? Optional.of(calendar.dayNumber(year, month, day)) : Optional.empty();
    }

    private static long clock(Matcher match) {
        String fraction = Objects.requireNonNullElse(match.group("fraction"), "") + "000000";
        long seconds = (number(match, "hour") * 60L + number(match, "minute")) * 60 + number(match, "second");
        return seconds * MICROS_PER_SECOND + Long.parseLong(fraction.substring(0, 6));
    }

    private static int number(Matcher match, String group) {
        String digits = match.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }

    private static StringBuilder date(StringBuilder text, Calendar calendar, long day) {
        CalendarDate date = calendar.date(day);
        // Model runs often start in a year 0, which is no year before Christ.
        boolean bc = date.year() <= 0 && calendar.numbersRealDays();
        text.append(!bc && date.year() < 0 ? "-" : "");
        pad(text, bc ? 1L - date.year() : Math.abs((long) date.year()), 4).append('-');
        pad(text, date.month(), 2).append('-');
        return pad(text, date.day(), 2).append(bc ? " (BC)" : "");
    }
}

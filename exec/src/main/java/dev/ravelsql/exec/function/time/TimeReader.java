package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;

import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.time.DatePart;
import dev.ravelsql.core.type.Decimals;
import java.util.List;
import java.util.OptionalLong;

/** Reads one string by a {@link TimeFormat}. What the format leaves out comes from 1900-01-01 00:00:00. */
final class TimeReader {
    private final String text;
    private int at;
    private boolean valid = true;
    private int year = 1900;
    private int month = 1;
    private int day = 1;
    private int dayOfYear;
    private int hour;
    private int halfOfDay = -1;
    private long pastHour;

    private TimeReader(String text) {
        this.text = text;
    }

    static OptionalLong read(TimeFormat format, Calendar calendar, String text) {
        TimeReader reader = new TimeReader(text.strip());
        format.pieces().forEach(reader::read);
        return reader.timestamp(calendar);
    }

    private OptionalLong timestamp(Calendar calendar) {
        if (!valid || at < text.length() || !calendar.hasDate(year, month, day)) {
            return OptionalLong.empty();
        }
        long number =
                dayOfYear == 0 ? calendar.dayNumber(year, month, day) : calendar.dayNumber(year, 1, 1) + dayOfYear - 1;
        if (calendar.date(number).year() != year || (halfOfDay >= 0 && hour > 12)) {
            return OptionalLong.empty();
        }
        int hours = halfOfDay < 0 ? hour : hour % 12 + 12 * halfOfDay;
        return OptionalLong.of(number * MICROS_PER_DAY + hours * DatePart.HOUR.micros() + pastHour);
    }

    private void read(TimeFormat.Piece piece) {
        if (piece.literal()) {
            literal(piece.symbol());
            return;
        }
        switch (piece.symbol()) {
            case 'a' -> name(TimeFormat.WEEKDAYS, 3);
            case 'A' -> name(TimeFormat.WEEKDAYS, Integer.MAX_VALUE);
            case 'b', 'h' -> month = name(TimeFormat.MONTHS, 3) + 1;
            case 'B' -> month = name(TimeFormat.MONTHS, Integer.MAX_VALUE) + 1;
            case 'p' -> halfOfDay = name(List.of("AM", "PM"), 2);
            case 'Y' -> year = number(4, 0, 9999);
            case 'y' -> year = 1969 + (number(2, 0, 99) + 31) % 100;
            case 'm' -> month = number(2, 1, 12);
            case 'd' -> day = number(2, 1, 31);
            case 'j' -> dayOfYear = number(3, 1, 366);
            case 'H' -> hour = number(2, 0, 23);
            case 'I' -> hour = number(2, 1, 12);
            case 'M' -> pastHour += number(2, 0, 59) * DatePart.MINUTE.micros();
            case 'S' -> pastHour += number(2, 0, 59) * DatePart.SECOND.micros();
            case 'g' -> fraction(3);
            case 'f' -> fraction(6);
            case 'n' -> fraction(9);
            case 'z' -> offset();
            default -> throw new IllegalArgumentException("unknown specifier: " + piece);
        }
    }

    private void literal(char symbol) {
        if (!Character.isWhitespace(symbol)) {
            valid &= accept(symbol);
            return;
        }
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
    }

    private boolean accept(char symbol) {
        boolean found = at < text.length() && text.charAt(at) == symbol;
        at += found ? 1 : 0;
        return found;
    }

    private boolean atDigit() {
        return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
    }

    private int number(int width, int least, int most) {
        int start = at;
        int value = 0;
        while (at - start < width && atDigit()) {
            value = value * 10 + text.charAt(at++) - '0';
        }
        valid &= at > start && value >= least && value <= most;
        return value;
    }

    private void fraction(int width) {
        int start = at;
        long digits = number(width, 0, Integer.MAX_VALUE);
        pastHour += (digits * Decimals.powerOfTen(9 - (at - start)) + 500) / 1000;
    }

    private void offset() {
        if (accept('Z')) {
            return;
        }
        int sign = accept('-') ? -1 : 1;
        valid &= sign < 0 || accept('+');
        int minutes = number(2, 0, 23) * 60 + (accept(':') || atDigit() ? number(2, 0, 59) : 0);
        pastHour -= DatePart.MINUTE.micros() * sign * minutes;
    }

    private int name(List<String> names, int letters) {
        for (int index = 0; index < names.size(); index++) {
            int length = Math.min(letters, names.get(index).length());
            if (text.regionMatches(true, at, names.get(index), 0, length)) {
                at += length;
                return index;
            }
        }
        valid = false;
        return 0;
    }
}

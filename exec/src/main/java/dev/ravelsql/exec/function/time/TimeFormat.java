package dev.ravelsql.exec.function.time;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.time.DatePart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A format of {@code strftime} and {@code strptime}, taken apart. */
record TimeFormat(List<Piece> pieces) {
    static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");
    static final List<String> WEEKDAYS =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");

    private static final String WRITTEN = "aAwudbhBmyYGHIpMSfgnzZjUWV";
    private static final String READ = "aAdbhBmyYHIpMSfgnzj";
    private static final Map<Character, String> SHORTHANDS =
            Map.of('c', "%Y-%m-%d %H:%M:%S", 'x', "%Y-%m-%d", 'F', "%Y-%m-%d", 'X', "%H:%M:%S", 'T', "%H:%M:%S");

    /** A specifier such as the Y of {@code %Y}, or a character that stands for itself. */
    record Piece(char symbol, boolean literal, boolean padded) {}

    static TimeFormat of(String format, boolean forReading) {
        List<Piece> pieces = new ArrayList<>();
        for (int at = 0; at < format.length(); at++) {
            if (format.charAt(at) != '%') {
                pieces.add(new Piece(format.charAt(at), true, false));
                continue;
            }
            boolean padded = !format.startsWith("-", at + 1);
            at += padded ? 1 : 2;
            char symbol = at < format.length() ? format.charAt(at) : ' ';
            String shorthand = SHORTHANDS.get(symbol);
            if (shorthand != null) {
                pieces.addAll(of(shorthand, forReading).pieces());
            } else if (symbol == '%' || (forReading ? READ : WRITTEN).indexOf(symbol) >= 0) {
                pieces.add(new Piece(symbol, symbol == '%', padded));
            } else {
                throw new RavelException(
                        ErrorCode.INVALID_ARGUMENT,
                        "The format %s has an unknown specifier. After %% comes one of %scxFXT%%."
                                .formatted(ValueText.quote(format), forReading ? READ : WRITTEN));
            }
        }
        return new TimeFormat(List.copyOf(pieces));
    }

    String write(TimeFields time) {
        StringBuilder text = new StringBuilder();
        for (Piece piece : pieces) {
            text.append(piece.literal() ? String.valueOf(piece.symbol()) : field(piece, time));
        }
        return text.toString();
    }

    private static String field(Piece piece, TimeFields time) {
        return switch (piece.symbol()) {
            case 'a' -> weekday(time).substring(0, 3);
            case 'A' -> weekday(time);
            case 'w' -> number(piece, time.get(DatePart.DAY_OF_WEEK), 1);
            case 'u' -> number(piece, time.get(DatePart.ISO_DAY_OF_WEEK), 1);
            case 'd' -> number(piece, time.get(DatePart.DAY), 2);
            case 'b', 'h' -> month(time).substring(0, 3);
            case 'B' -> month(time);
            case 'm' -> number(piece, time.get(DatePart.MONTH), 2);
            case 'y' -> number(piece, Math.abs(time.get(DatePart.YEAR)) % 100, 2);
            case 'Y' -> number(piece, time.get(DatePart.YEAR), 4);
            case 'G' -> number(piece, time.get(DatePart.ISO_YEAR), 4);
            case 'H' -> number(piece, time.get(DatePart.HOUR), 2);
            case 'I' -> number(piece, (time.get(DatePart.HOUR) + 11) % 12 + 1, 2);
            case 'p' -> time.get(DatePart.HOUR) < 12 ? "AM" : "PM";
            case 'M' -> number(piece, time.get(DatePart.MINUTE), 2);
            case 'S' -> number(piece, time.get(DatePart.SECOND), 2);
            case 'g' -> number(piece, time.get(DatePart.MILLISECOND) % 1000, 3);
            case 'f' -> number(piece, time.get(DatePart.MICROSECOND) % 1_000_000, 6);
            case 'n' -> number(piece, time.get(DatePart.MICROSECOND) % 1_000_000 * 1000, 9);
            case 'z' -> "+00";
            case 'Z' -> "";
            case 'j' -> number(piece, time.get(DatePart.DAY_OF_YEAR), 3);
            case 'U' -> number(piece, (time.get(DatePart.DAY_OF_YEAR) + 6 - time.get(DatePart.DAY_OF_WEEK)) / 7, 2);
            case 'W' -> number(piece, (time.get(DatePart.DAY_OF_YEAR) + 7 - time.get(DatePart.ISO_DAY_OF_WEEK)) / 7, 2);
            case 'V' -> number(piece, time.get(DatePart.WEEK), 2);
            default -> throw new IllegalArgumentException("unknown specifier: " + piece);
        };
    }

    static String month(TimeFields time) {
        return MONTHS.get((int) time.get(DatePart.MONTH) - 1);
    }

    static String weekday(TimeFields time) {
        return WEEKDAYS.get((int) time.get(DatePart.ISO_DAY_OF_WEEK) - 1);
    }

    private static String number(Piece piece, long value, int width) {
        String digits = Long.toString(value);
        return piece.padded() && value >= 0 && digits.length() < width
                ? "0".repeat(width - digits.length()) + digits
                : digits;
    }
}

package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Decimals;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers with a decimal point or comma, and with the other mark or a space between thousands. */
final class Numbers {
    static final Spelling WHOLE = new Spelling(IntegerType.BIGINT, Spelling.Habit.NONE, Numbers::whole);

    private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");
    private static final Pattern PLAIN = Pattern.compile("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d{1,3}+)?+");
    private static final Pattern GROUPED =
            Pattern.compile("([-+]?[1-9]\\d{0,2}([.,'\u2019 \u00A0\u202F])\\d{3}(?:\\2\\d{3})*+)([.,]\\d*+)?");
    /** Programs write an exponent with a sign, a decimal mark or a small e. */
    private static final Pattern LETTERED_CODE = Pattern.compile("\\d++E\\d++");

    private static final int EXACT_DIGITS = 15;
    private static final int SHORTEST_PHONE_NUMBER = 8;

    private Numbers() {}

    static Spelling guessed(char mark) {
        return new Spelling(Primitive.DOUBLE, habit(mark), cell -> isCode(cell) ? null : real(cell, mark));
    }

    /** A guessed spelling, less the whole numbers that a DOUBLE would round. */
    static Spelling withoutRounding(Spelling guessed, char mark) {
        return new Spelling(guessed.type(), guessed.habit(), cell -> {
            Value value = guessed.parser().parse(cell);
            return value == null || isRoundedWhole(cell, mark) ? null : value;
        });
    }

    private static boolean isRoundedWhole(String cell, char mark) {
        if (cell.length() <= EXACT_DIGITS
                || cell.indexOf(mark) >= 0
                || cell.chars().anyMatch(Character::isLetter)) {
            return false;
        }
        String plain = plain(cell, mark);
        return plain != null && new BigDecimal(plain).compareTo(new BigDecimal(Double.parseDouble(plain))) != 0;
    }

    static Spelling declared(DataType type, char mark) {
        return new Spelling(type, habit(mark), cell -> {
            String plain = plain(cell, mark);
            // A cast would round, but a file's value must not change on its way in.
            if (plain == null || (type instanceof IntegerType && !isWhole(plain))) {
                return null;
            }
            return ValueText.tryParse(type, plain).orElse(null);
        });
    }

    private static boolean isWhole(String plain) {
        return PLAIN.matcher(plain).matches() && Double.parseDouble(plain) % 1 == 0;
    }

    private static Spelling.Habit habit(char mark) {
        return mark == '.' ? Spelling.Habit.DECIMAL_POINT : Spelling.Habit.DECIMAL_COMMA;
    }

    private static @Nullable Value whole(String cell) {
        return isCode(cell) || !isDigits(cell) ? null : Value.of(Long.parseLong(signed(cell)));
    }

    /** Digits that a number would not give back: 00123, +4722334455, 12E3, or more than a BIGINT holds. */
    private static boolean isCode(String cell) {
        int first = firstDigit(cell);
        if (cell.length() > first + 1 && cell.charAt(first) == '0' && isDigit(cell.charAt(first + 1))) {
            return true;
        }
        if (cell.indexOf('E') > 0 && LETTERED_CODE.matcher(cell).matches()) {
            return true;
        }
        if (cell.length() < SHORTEST_PHONE_NUMBER || !isDigits(cell)) {
            return false;
        }
        int digits = cell.length() - first;
        return cell.charAt(0) == '+'
                || digits > 19
                || (digits == 19 && new BigInteger(signed(cell)).bitLength() >= Long.SIZE);
    }

    private static @Nullable Value real(String cell, char mark) {
        // Few digits and a small power of ten are both exact, so their quotient is rounded correctly.
        int first = firstDigit(cell);
        long digits = 0;
        int point = -1;
        int at = first;
        for (; at < cell.length() && at - first < EXACT_DIGITS; at++) {
            char next = cell.charAt(at);
            if (isDigit(next)) {
                digits = 10 * digits + (next - '0');
            } else if (next == mark && point < 0 && at > first) {
                point = at;
            } else {
                break;
            }
        }
        if (at == cell.length() && at > first) {
            double size = (double) digits / (double) Decimals.powerOfTen(point < 0 ? 0 : at - point - 1);
            return Value.of(first > 0 && cell.charAt(0) != '+' ? -size : size);
        }
        String plain = plain(cell, mark);
        if (plain == null) {
            return null;
        }
        double number = Double.parseDouble(plain);
        return Double.isInfinite(number) && !plain.endsWith("Infinity") ? null : Value.of(number);
    }

    /** The number as Java writes it, or null if it is none. */
    private static @Nullable String plain(String cell, char mark) {
        String text = signed(cell);
        if (text.indexOf(mark == '.' ? ',' : '.') < 0
                && PLAIN.matcher(text.replace(mark, '.')).matches()) {
            return text.replace(mark, '.');
        }
        Matcher grouped = GROUPED.matcher(text);
        if (grouped.matches() && grouped.group(2).charAt(0) != mark) {
            String fraction = Objects.toString(grouped.group(3), String.valueOf(mark));
            return fraction.charAt(0) != mark
                    ? null
                    : grouped.group(1).replace(grouped.group(2), "") + "." + fraction.substring(1) + "0";
        }
        return !INFINITY.matcher(text).matches() ? null : text.startsWith("-") ? "-Infinity" : "Infinity";
    }

    private static String signed(String cell) {
        return cell.replace('\u2212', '-');
    }

    private static int firstDigit(String cell) {
        char first = cell.charAt(0);
        return first == '-' || first == '+' || first == '\u2212' ? 1 : 0;
    }

    private static boolean isDigits(String cell) {
        int first = firstDigit(cell);
        for (int i = first; i < cell.length(); i++) {
            if (!isDigit(cell.charAt(i))) {
                return false;
            }
        }
        return cell.length() > first;
    }

    static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}

package dev.ravelsql.core.text;

import dev.ravelsql.core.time.DatePart;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Intervals as text, such as {@code 1 year 2 days 03:00:00}. What it parses is stripped and in lower case. */
final class IntervalText {
    private static final Pattern TERM = Pattern.compile("\\s*+(?:(?<sign>-?)(?<hours>\\d++):(?<minutes>[0-5]?\\d)"
            + "(?::(?<seconds>[0-5]?\\d(?:\\.\\d*+)?))?(?!\\d)|(?<count>-?\\d++(?:\\.\\d*+)?)\\s*+(?<unit>[a-z]*+))");
    private static final BigDecimal SIXTY = BigDecimal.valueOf(60);

    private BigDecimal months = BigDecimal.ZERO;
    private BigDecimal days = BigDecimal.ZERO;
    private BigDecimal micros = BigDecimal.ZERO;

    private IntervalText() {}

    static String format(Value.Interval interval) {
        StringJoiner text = new StringJoiner(" ");
        addCount(text, interval.months() / 12, "year");
        addCount(text, interval.months() % 12, "month");
        addCount(text, interval.days(), "day");
        if (interval.micros() != 0 || text.length() == 0) {
            text.add(TimeText.appendClock(new StringBuilder(interval.micros() < 0 ? "-" : ""), interval.micros()));
        }
        return text.toString();
    }

    private static void addCount(StringJoiner text, int count, String unit) {
        if (count != 0) {
            text.add(count + " " + unit + (Math.abs(count) == 1 ? "" : "s"));
        }
    }

    static Optional<Value> parse(String text) {
        boolean ago = text.endsWith(" ago");
        String terms = text.substring(text.startsWith("@") ? 1 : 0, text.length() - (ago ? 4 : 0))
                .strip();
        IntervalText sum = new IntervalText();
        Matcher term = TERM.matcher(terms);
        int at = 0;
        do {
            if (!term.region(at, terms.length()).lookingAt() || !sum.add(term, term.end() - at == terms.length())) {
                return Optional.empty();
            }
            at = term.end();
        } while (at < terms.length());
        return sum.total(ago ? -1 : 1);
    }

    private boolean add(Matcher term, boolean alone) {
        if (term.group("count") == null) {
            BigDecimal seconds = new BigDecimal(term.group("hours"))
                    .multiply(SIXTY)
                    .add(new BigDecimal(term.group("minutes")))
                    .multiply(SIXTY)
                    .add(new BigDecimal(Objects.requireNonNullElse(term.group("seconds"), "0")));
            BigDecimal size = whole(seconds.movePointRight(6));
            micros = micros.add(term.group("sign").isEmpty() ? size : size.negate());
            return true;
        }
        String name = term.group("unit");
        Optional<DatePart> unit =
                DatePart.named(name.isEmpty() && alone ? "second" : name).filter(DatePart::isUnit);
        unit.ifPresent(part -> add(new BigDecimal(term.group("count")), part));
        return unit.isPresent();
    }

    /** A fraction of a month spills into days, and one of a day into microseconds. One of a year stops at months. */
    private void add(BigDecimal count, DatePart unit) {
        BigDecimal newMonths = count.multiply(BigDecimal.valueOf(unit.months()));
        BigDecimal newDays = unit.months() > 0 && unit.months() < 12
                ? whole(newMonths.subtract(whole(newMonths)).multiply(BigDecimal.valueOf(30)))
                : count.multiply(BigDecimal.valueOf(unit.days()));
        BigDecimal newMicros = count.multiply(BigDecimal.valueOf(unit.micros()))
                .add(newDays.subtract(whole(newDays)).multiply(BigDecimal.valueOf(TimestampType.MICROS_PER_DAY)));
        months = months.add(whole(newMonths));
        days = days.add(whole(newDays));
        micros = micros.add(whole(newMicros));
    }

    private Optional<Value> total(int sign) {
        if (bits(months) >= Integer.SIZE || bits(days) >= Integer.SIZE || bits(micros) >= Long.SIZE) {
            return Optional.empty();
        }
        return Optional.of(
                new Value.Interval(sign * months.intValue(), sign * days.intValue(), sign * micros.longValue()));
    }

    private static int bits(BigDecimal number) {
        return number.toBigInteger().abs().bitLength();
    }

    private static BigDecimal whole(BigDecimal number) {
        return number.setScale(0, RoundingMode.DOWN);
    }
}

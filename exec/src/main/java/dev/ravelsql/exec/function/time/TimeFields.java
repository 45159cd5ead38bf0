package dev.ravelsql.exec.function.time;

import static dev.ravelsql.core.type.TimestampType.MICROS_PER_DAY;

import dev.ravelsql.core.time.Calendar;
import dev.ravelsql.core.time.CalendarDate;
import dev.ravelsql.core.time.DatePart;

/** Takes timestamps apart, for one thread. It remembers the last date, as neighbouring lanes tend to share one. */
final class TimeFields {
    private final Calendar calendar;
    private long day;
    private long time;
    private long datedDay = Long.MIN_VALUE;
    private int year;
    private int month;
    private int dayOfMonth;

    TimeFields(Calendar calendar) {
        this.calendar = calendar;
    }

    void moveTo(long timestamp) {
        day = Math.floorDiv(timestamp, MICROS_PER_DAY);
        time = timestamp - day * MICROS_PER_DAY;
    }

    /** Any part but the two that have fractions. */
    long get(DatePart part) {
        return switch (part) {
            case MILLENNIUM -> period(1000);
            case CENTURY -> period(100);
            case DECADE -> year() / 10;
            case YEAR -> year();
            case QUARTER -> (month() + 2) / 3;
            case MONTH -> month();
            case WEEK -> (calendar.dayOfYear(thursday()) + 6) / 7;
            case DAY -> dayOfMonth();
            case HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND -> clockPart(part, time);
            case DAY_OF_WEEK -> calendar.dayOfWeek(day) % 7;
            case ISO_DAY_OF_WEEK -> calendar.dayOfWeek(day);
            case DAY_OF_YEAR -> day - firstOfMonth(1) + 1;
            case ISO_YEAR -> calendar.date(thursday()).year();
            case YEAR_WEEK -> get(DatePart.ISO_YEAR) * 100 + get(DatePart.WEEK) * (get(DatePart.ISO_YEAR) > 0 ? 1 : -1);
            case ERA -> year() > 0 ? 1 : 0;
            case TIMEZONE -> 0;
            case EPOCH, JULIAN_DAY -> throw new IllegalArgumentException(part + " is not a whole number");
        };
    }

    /** Hours do not wrap. Milliseconds and microseconds include the seconds, as in PostgreSQL. */
    static long clockPart(DatePart part, long micros) {
        DatePart cycle = part == DatePart.MINUTE ? DatePart.HOUR : DatePart.MINUTE;
        return (part == DatePart.HOUR ? micros : micros % cycle.micros()) / part.micros();
    }

    /** The day on which the current part began. */
    long firstDay(DatePart part) {
        return switch (part) {
            case MILLENNIUM, CENTURY, DECADE, YEAR -> calendar.dayNumber(year() - year() % (part.months() / 12), 1, 1);
            case QUARTER -> firstOfMonth(month() - (month() - 1) % 3);
            case MONTH -> firstOfMonth(month());
            case WEEK, YEAR_WEEK -> thursday() - 3;
            case ISO_YEAR -> thursday() - 3 - 7 * (get(DatePart.WEEK) - 1);
            case DAY,
                    HOUR,
                    MINUTE,
                    SECOND,
                    MILLISECOND,
                    MICROSECOND,
                    DAY_OF_WEEK,
                    ISO_DAY_OF_WEEK,
                    DAY_OF_YEAR,
                    EPOCH,
                    JULIAN_DAY -> day;
            case ERA, TIMEZONE -> throw new IllegalArgumentException(part + " has no beginning");
        };
    }

    /** The time of day at which the current part began. */
    long firstTime(DatePart part) {
        long unit = part == DatePart.EPOCH ? DatePart.SECOND.micros() : part.micros();
        return unit == 0 ? 0 : time - time % unit;
    }

    /** Months since the start of year 0. */
    long monthNumber() {
        return year() * 12L + month() - 1;
    }

    long lastDayOfMonth() {
        return calendar.dayNumber(year(), month(), calendar.lastDayOfMonth(year(), month()));
    }

    private long firstOfMonth(int ofYear) {
        return calendar.dayNumber(year(), ofYear, 1);
    }

    /** An ISO week belongs to the year of its Thursday. */
    private long thursday() {
        return day + 4 - calendar.dayOfWeek(day);
    }

    private int period(int years) {
        return year() > 0 ? (year() - 1) / years + 1 : year() / years - 1;
    }

    private int year() {
        findDate();
        return year;
    }

    private int month() {
        findDate();
        return month;
    }

    private int dayOfMonth() {
        findDate();
        return dayOfMonth;
    }

    private void findDate() {
        if (datedDay != day) {
            CalendarDate date = calendar.date(day);
            year = date.year();
            month = date.month();
            dayOfMonth = date.day();
            datedDay = day;
        }
    }
}

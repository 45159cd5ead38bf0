package dev.ravelsql.core.time;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.Locale;
import java.util.Optional;

/**
 * The CF calendars, as conversions between dates and day numbers. Day 0 is the calendar's own 1970-01-01, except that
 * {@link #JULIAN} numbers real days as the Gregorian calendars do.
 */
public enum Calendar {
    PROLEPTIC_GREGORIAN("proleptic_gregorian"),
    /** Julian up to 1582-10-04, Gregorian from the next day, 1582-10-15. */
    STANDARD("standard"),
    JULIAN("julian"),
    NO_LEAP("noleap"),
    ALL_LEAP("all_leap"),
    DAY_360("360_day");

    private static final long GREGORIAN_REFORM = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long JULIAN_YEAR_ZERO = -719_530;
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int DAYS_IN_FOUR_YEARS = 1461;

    private final String cfName;

    Calendar(String cfName) {
        this.cfName = cfName;
    }

    public static Optional<Calendar> fromCfName(String name) {
        return Optional.ofNullable(
                switch (name.strip().toLowerCase(Locale.ROOT)) {
                    case "proleptic_gregorian" -> PROLEPTIC_GREGORIAN;
                    case "standard", "gregorian" -> STANDARD;
                    case "julian" -> JULIAN;
                    case "noleap", "365_day" -> NO_LEAP;
                    case "all_leap", "366_day" -> ALL_LEAP;
                    case "360_day" -> DAY_360;
                    default -> null;
                });
    }

    public String cfName() {
        return cfName;
    }

    /** Whether its times compare with, and export as, plain TIMESTAMPs. */
    public boolean isGregorian() {
        return this == PROLEPTIC_GREGORIAN || this == STANDARD;
    }

    /** Whether its days are those of the real world, and not of a model. */
    public boolean numbersRealDays() {
        return isGregorian() || this == JULIAN;
    }

    /** The number of the month's last day. */
    public int lastDayOfMonth(int year, int month) {
        return this == DAY_360 ? 30 : Month.of(month).length(isLeap(year));
    }

    public boolean hasDate(int year, int month, int day) {
        boolean skipped = this == STANDARD && year == 1582 && month == 10 && day > 4 && day < 15;
        return month >= 1 && month <= 12 && day >= 1 && day <= lastDayOfMonth(year, month) && !skipped;
    }

    /** The number of a day that this calendar {@linkplain #hasDate has}. */
    public long dayNumber(int year, int month, int day) {
        return switch (this) {
            case PROLEPTIC_GREGORIAN -> LocalDate.of(year, month, day).toEpochDay();
            case STANDARD -> {
                long julian = JULIAN.dayNumber(year, month, day);
                yield julian < GREGORIAN_REFORM ? julian : PROLEPTIC_GREGORIAN.dayNumber(year, month, day);
            }
            case JULIAN -> JULIAN_YEAR_ZERO + 365L * year + Math.ceilDiv(year, 4) + daysIntoYear(year, month, day);
            case NO_LEAP, ALL_LEAP, DAY_360 -> (year - 1970L) * fixedYearLength() + daysIntoYear(year, month, day);
        };
    }

    public CalendarDate date(long dayNumber) {
        return switch (this) {
            case PROLEPTIC_GREGORIAN -> {
                LocalDate date = LocalDate.ofEpochDay(dayNumber);
                yield new CalendarDate(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
            }
            case STANDARD -> (dayNumber < GREGORIAN_REFORM ? JULIAN : PROLEPTIC_GREGORIAN).date(dayNumber);
            case JULIAN -> dateIn(Math.floorDiv(4 * (dayNumber - JULIAN_YEAR_ZERO), DAYS_IN_FOUR_YEARS), dayNumber);
            case NO_LEAP, ALL_LEAP, DAY_360 -> dateIn(1970 + Math.floorDiv(dayNumber, fixedYearLength()), dayNumber);
        };
    }

    /** The same day of another month. If that month lacks it, the last day before it that the month has. */
    public long plusMonths(long dayNumber, long months) {
        CalendarDate date = date(dayNumber);
        long count = date.year() * 12L + date.month() - 1 + months;
        int year = Math.toIntExact(Math.floorDiv(count, 12));
        int month = Math.floorMod(count, 12) + 1;
        int day = date.day();
        while (!hasDate(year, month, day)) {
            day--;
        }
        return dayNumber(year, month, day);
    }

    /** The Julian day number; in a model calendar, as in cftime, the days since year 0 began. */
    public long julianDay(long dayNumber) {
        return dayNumber + (numbersRealDays() ? JULIAN_DAY_OF_1970 : 1970L * fixedYearLength());
    }

    /** From 1 for Monday to 7 for Sunday. */
    public int dayOfWeek(long dayNumber) {
        return Math.floorMod(julianDay(dayNumber), 7) + 1;
    }

    /** From 1 for the first of January. */
    public int dayOfYear(long dayNumber) {
        return (int) (dayNumber - dayNumber(date(dayNumber).year(), 1, 1)) + 1;
    }

    private boolean isLeap(int year) {
        return switch (this) {
            case PROLEPTIC_GREGORIAN -> Year.isLeap(year);
            case STANDARD -> (year <= 1582 ? JULIAN : PROLEPTIC_GREGORIAN).isLeap(year);
            case JULIAN -> year % 4 == 0;
            case NO_LEAP, DAY_360 -> false;
            case ALL_LEAP -> true;
        };
    }

    private int fixedYearLength() {
        return this == DAY_360 ? 360 : this == ALL_LEAP ? 366 : 365;
    }

    private int daysIntoYear(int year, int month, int day) {
        return (this == DAY_360 ? 30 * (month - 1) : Month.of(month).firstDayOfYear(isLeap(year)) - 1) + day - 1;
    }

    private CalendarDate dateIn(long wideYear, long dayNumber) {
        int year = Math.toIntExact(wideYear);
        int days = (int) (dayNumber - dayNumber(year, 1, 1));
        int month = 1;
        for (; days >= lastDayOfMonth(year, month); month++) {
            days -= lastDayOfMonth(year, month);
        }
        return new CalendarDate(year, month, days + 1);
    }
}

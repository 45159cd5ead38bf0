package dev.ravelsql.core.time;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The parts of a time that SQL can name. Those that are also units have a length in months, days or microseconds. */
public enum DatePart {
    MILLENNIUM(12_000, 0, 0, "millennium millennia millenniums millenium mil mils"),
    CENTURY(1200, 0, 0, "century centuries cent c"),
    DECADE(120, 0, 0, "decade decades dec decs"),
    YEAR(12, 0, 0, "year years yr yrs y"),
    QUARTER(3, 0, 0, "quarter quarters"),
    MONTH(1, 0, 0, "month months mon mons"),
    WEEK(0, 7, 0, "week weeks w weekofyear"),
    DAY(0, 1, 0, "day days d dayofmonth"),
    HOUR(0, 0, 3_600_000_000L, "hour hours hr hrs h"),
    MINUTE(0, 0, 60_000_000, "minute minutes min mins m"),
    SECOND(0, 0, 1_000_000, "second seconds sec secs s"),
    MILLISECOND(0, 0, 1000, "millisecond milliseconds msec msecs msecond mseconds ms"),
    MICROSECOND(0, 0, 1, "microsecond microseconds usec usecs usecond useconds us"),
    DAY_OF_WEEK(0, 0, 0, "dayofweek dow weekday"),
    ISO_DAY_OF_WEEK(0, 0, 0, "isodow"),
    DAY_OF_YEAR(0, 0, 0, "dayofyear doy"),
    ISO_YEAR(0, 0, 0, "isoyear"),
    YEAR_WEEK(0, 0, 0, "yearweek"),
    ERA(0, 0, 0, "era"),
    EPOCH(0, 0, 0, "epoch"),
    JULIAN_DAY(0, 0, 0, "julian jd"),
    TIMEZONE(0, 0, 0, "timezone timezone_hour timezone_minute");

    private static final Map<String, DatePart> BY_NAME = new LinkedHashMap<>();

    static {
        for (DatePart part : values()) {
            for (String name : part.names.split(" ", -1)) {
                BY_NAME.put(name, part);
            }
        }
    }

    private final int months;
    private final int days;
    private final long micros;
    private final String names;

    DatePart(int months, int days, long micros, String names) {
        this.months = months;
        this.days = days;
        this.micros = micros;
        this.names = names;
    }

    public static Optional<DatePart> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)));
    }

    public static Set<String> allNames() {
        return Collections.unmodifiableSet(BY_NAME.keySet());
    }

    public boolean isUnit() {
        return months != 0 || days != 0 || micros != 0;
    }

    public int months() {
        return months;
    }

    public int days() {
        return days;
    }

    public long micros() {
        return micros;
    }
}

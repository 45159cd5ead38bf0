package dev.ravelsql.core.type;

import dev.ravelsql.core.time.Calendar;

/**
 * Microseconds since day 0 of a calendar.
 *
 * @param zoned whether it is an instant, which is shown and taken apart in UTC, rather than what some clock read
 */
public record TimestampType(Calendar calendar, boolean zoned) implements DataType {
    public static final TimestampType TIMESTAMP = new TimestampType(Calendar.PROLEPTIC_GREGORIAN);
    public static final TimestampType WITH_TIME_ZONE = new TimestampType(Calendar.PROLEPTIC_GREGORIAN, true);
    public static final long MICROS_PER_DAY = 86_400_000_000L;

    public TimestampType(Calendar calendar) {
        this(calendar, false);
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String toString() {
        if (zoned) {
            return "TIMESTAMP WITH TIME ZONE";
        }
        return calendar == Calendar.PROLEPTIC_GREGORIAN ? "TIMESTAMP" : "TIMESTAMP('" + calendar.cfName() + "')";
    }
}

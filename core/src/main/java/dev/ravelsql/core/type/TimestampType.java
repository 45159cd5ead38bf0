package dev.ravelsql.core.type;

import dev.ravelsql.core.time.Calendar;

/** Microseconds since day 0 of a calendar. */
public record TimestampType(Calendar calendar) implements DataType {
    public static final TimestampType TIMESTAMP = new TimestampType(Calendar.PROLEPTIC_GREGORIAN);
    public static final long MICROS_PER_DAY = 86_400_000_000L;

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String toString() {
        return calendar == Calendar.PROLEPTIC_GREGORIAN ? "TIMESTAMP" : "TIMESTAMP('" + calendar.cfName() + "')";
    }
}

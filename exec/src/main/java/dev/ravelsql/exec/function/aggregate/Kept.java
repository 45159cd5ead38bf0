package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator.States;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.vector.Ordering;

/** One value of any type, never NULL, kept in a group's fields from {@code field} on. In passing it is two words. */
record Kept(DataType type, int field) {
    /** The first field after its own. */
    int end() {
        return field + (type.layout() == Layout.TEXT ? GrowingBytes.FIELDS : isWide() ? 2 : 1);
    }

    void set(States states, int group, Vector values, int lane) {
        set(states, group, first(values, lane), second(values, lane));
    }

    void copy(States into, int intoGroup, States from, int fromGroup) {
        set(into, intoGroup, first(from, fromGroup), second(from, fromGroup));
    }

    /** The order of a lane against the kept value. */
    int compare(Vector values, int lane, States states, int group) {
        return compare(first(values, lane), second(values, lane), states, group);
    }

    int compare(States from, int fromGroup, States states, int group) {
        return compare(first(from, fromGroup), second(from, fromGroup), states, group);
    }

    void write(States states, int group, Vector result, int lane) {
        long first = first(states, group);
        switch (type.layout()) {
            case BOOL -> result.setBoolean(lane, first != 0);
            case LONG -> result.setLong(lane, first);
            case FLOAT, DOUBLE -> result.setReal(lane, Double.longBitsToDouble(first));
            case TEXT -> result.setText(lane, first, second(states, group));
            case INTERVAL -> result.setInterval(lane, (int) first, (int) (first >> 32), second(states, group));
        }
    }

    private void set(States states, int group, long first, long second) {
        if (type.layout() == Layout.TEXT) {
            GrowingBytes text = new GrowingBytes(field);
            text.clear(states, group);
            text.append(states, group, Text.bytes(first, second));
            return;
        }
        CountedState.setLong(states, field, group, first);
        if (isWide()) {
            CountedState.setLong(states, field + 1, group, second);
        }
    }

    private int compare(long first, long second, States states, int group) {
        long kept = first(states, group);
        return switch (type.layout()) {
            case BOOL, LONG ->
                type == IntegerType.UBIGINT ? Long.compareUnsigned(first, kept) : Long.compare(first, kept);
            case FLOAT, DOUBLE ->
                Double.compare(Double.longBitsToDouble(first) + 0.0, Double.longBitsToDouble(kept) + 0.0);
            case TEXT -> Text.compare(first, second, kept, second(states, group));
            case INTERVAL -> compareIntervals(first, second, kept, second(states, group));
        };
    }

    private static int compareIntervals(long monthsAndDays, long micros, long otherMonthsAndDays, long otherMicros) {
        int order = Long.compare(wholeDays(monthsAndDays, micros), wholeDays(otherMonthsAndDays, otherMicros));
        long day = TimestampType.MICROS_PER_DAY;
        return order != 0 ? order : Long.compare(Math.floorMod(micros, day), Math.floorMod(otherMicros, day));
    }

    private static long wholeDays(long monthsAndDays, long micros) {
        return Ordering.intervalDays((int) monthsAndDays, (int) (monthsAndDays >> 32), micros);
    }

    private long first(Vector values, int lane) {
        return switch (type.layout()) {
            case BOOL -> values.isTrue(lane) ? 1 : 0;
            case LONG -> values.getLong(lane);
            case FLOAT, DOUBLE -> Double.doubleToRawLongBits(values.getReal(lane));
            case TEXT -> values.textAddress(lane);
            case INTERVAL ->
                (long) values.intervalDays(lane) << 32 | Integer.toUnsignedLong(values.intervalMonths(lane));
        };
    }

    private long second(Vector values, int lane) {
        return !isWide() ? 0 : type.layout() == Layout.TEXT ? values.textLength(lane) : values.intervalMicros(lane);
    }

    private long first(States states, int group) {
        return CountedState.getLong(states, field, group);
    }

    private long second(States states, int group) {
        return isWide() ? CountedState.getLong(states, field + 1, group) : 0;
    }

    private boolean isWide() {
        return type.layout().width() > Long.BYTES;
    }
}

package dev.ravelsql.exec.vector;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.type.Layout;

/** Moves single values between vectors of one layout. */
public final class Lanes {
    private Lanes() {}

    /** Writes a lane that has not been set to NULL. A string's bytes stay where they are. */
    public static void copy(Vector from, long fromLane, Vector to, long toLane) {
        switch (to.layout()) {
            case BOOL -> to.setTruth(toLane, from.getTruth(fromLane));
            case FLOAT -> to.setFloat(toLane, from.getFloat(fromLane));
            case DOUBLE -> to.setDouble(toLane, from.getDouble(fromLane));
            case TEXT -> to.setText(toLane, from.textAddress(fromLane), from.textLength(fromLane));
            case INTERVAL ->
                to.setInterval(
                        toLane,
                        from.intervalMonths(fromLane),
                        from.intervalDays(fromLane),
                        from.intervalMicros(fromLane));
            case LONG -> {
                if (from.isNull(fromLane)) {
                    to.setNull(toLane);
                } else {
                    to.setLong(toLane, from.getLong(fromLane));
                }
            }
        }
    }

    /** If the lanes hold strings, moves their bytes into {@code scratch}. */
    public static void ownStrings(Vector values, long from, long count, Scratch scratch) {
        for (long lane = from; values.layout() == Layout.TEXT && lane < from + count; lane++) {
            long length = values.textLength(lane);
            if (length > 0) {
                values.setText(lane, Text.copy(values.textAddress(lane), length, scratch), length);
            }
        }
    }
}

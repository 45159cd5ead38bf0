package dev.ravelsql.exec.vector;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.TimestampType;

/** The order of values that are not NULL, as words: values compare as their words do, unsigned and one after another. */
public final class Ordering {
    private static final int DAYS_PER_MONTH = 30;
    private static final int TEXT_BYTES_PER_WORD = 7;

    private Ordering() {}

    public static long word(Vector values, boolean unsigned, long lane, int depth) {
        return switch (values.layout()) {
            case BOOL -> values.isTrue(lane) ? 1 : 0;
            case LONG -> unsigned ? values.getLong(lane) : values.getLong(lane) ^ Long.MIN_VALUE;
            case FLOAT, DOUBLE -> {
                long bits = Double.doubleToRawLongBits(values.getReal(lane) + 0.0);
                yield bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
            }
            case TEXT -> {
                // The last byte says how many bytes are left, so that a prefix comes before the longer string.
                long from = (long) depth * TEXT_BYTES_PER_WORD;
                long left = values.textLength(lane) - from;
                long bytes = Text.word(values.textAddress(lane) + from, Math.min(left, TEXT_BYTES_PER_WORD));
                yield Long.reverseBytes(bytes) | Math.min(left, TEXT_BYTES_PER_WORD + 1);
            }
            case INTERVAL -> depth == 0 ? intervalDays(values, lane) ^ Long.MIN_VALUE : intervalMicros(values, lane);
        };
    }

    /** Whether values that agree up to this word may differ in the next. */
    public static boolean continues(Layout layout, long word, int depth) {
        return layout == Layout.TEXT ? (word & 0xFF) > TEXT_BYTES_PER_WORD : layout == Layout.INTERVAL && depth == 0;
    }

    public static int compare(Vector left, long leftLane, Vector right, long rightLane, boolean unsigned) {
        for (int depth = 0; ; depth++) {
            long word = word(left, unsigned, leftLane, depth);
            int order = Long.compareUnsigned(word, word(right, unsigned, rightLane, depth));
            if (order != 0 || !continues(left.layout(), word, depth)) {
                return order;
            }
        }
    }

    /** An interval's whole days, counting a month as 30. */
    public static long intervalDays(Vector values, long lane) {
        return intervalDays(values.intervalMonths(lane), values.intervalDays(lane), values.intervalMicros(lane));
    }

    public static long intervalDays(int months, int days, long micros) {
        return (long) DAYS_PER_MONTH * months + days + Math.floorDiv(micros, TimestampType.MICROS_PER_DAY);
    }

    /** What an interval has beyond its whole days; never negative. */
    public static long intervalMicros(Vector values, long lane) {
        return Math.floorMod(values.intervalMicros(lane), TimestampType.MICROS_PER_DAY);
    }
}

package dev.ravelsql.exec.function.text;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.exec.function.Lane;

/** LIKE and ILIKE. A mismatch goes back only to the latest {@code %}, so the time is at most text times pattern. */
final class Like {
    private static final int NO_ESCAPE = -1;

    private Like() {}

    static void match(Lane lane, boolean anyCase) {
        int escape = NO_ESCAPE;
        if (lane.argumentCount() > 2 && lane.size(2) > 0) {
            if (Utf8.next(lane.start(2), lane.end(2)) < lane.end(2)) {
                lane.fail(ErrorCode.INVALID_ARGUMENT, () -> "The ESCAPE of a LIKE must be one character.");
                return;
            }
            escape = Utf8.codePoint(lane.start(2), lane.end(2));
            if (endsInEscape(lane.start(1), lane.end(1), escape)) {
                lane.fail(ErrorCode.INVALID_ARGUMENT, () -> "A LIKE pattern must not end with its escape character.");
                return;
            }
        }
        lane.setBoolean(matches(lane, escape, anyCase));
    }

    private static boolean endsInEscape(long start, long end, int escape) {
        boolean open = false;
        for (long at = start; at < end; at = Utf8.next(at, end)) {
            open = !open && Utf8.codePoint(at, Utf8.next(at, end)) == escape;
        }
        return open;
    }

    private static boolean matches(Lane lane, int escape, boolean anyCase) {
        long text = lane.start(0);
        long textEnd = lane.end(0);
        long pattern = lane.start(1);
        long patternEnd = lane.end(1);
        long retryText = textEnd;
        long retryPattern = patternEnd;
        while (pattern < patternEnd || text < textEnd) {
            if (pattern < patternEnd) {
                long next = Utf8.next(pattern, patternEnd);
                int wanted = Utf8.codePoint(pattern, next);
                boolean escaped = wanted == escape && next < patternEnd;
                if (escaped) {
                    wanted = Utf8.codePoint(next, Utf8.next(next, patternEnd));
                    next = Utf8.next(next, patternEnd);
                } else if (wanted == '%') {
                    if (next == patternEnd) {
                        return true;
                    }
                    pattern = next;
                    retryPattern = next;
                    retryText = text;
                    continue;
                }
                if (text == textEnd) {
                    return false;
                }
                long after = Utf8.next(text, textEnd);
                if ((wanted == '_' && !escaped) || same(wanted, Utf8.codePoint(text, after), anyCase)) {
                    text = after;
                    pattern = next;
                    continue;
                }
            }
            if (retryText == textEnd) {
                return false;
            }
            retryText = Utf8.next(retryText, textEnd);
            text = retryText;
            pattern = retryPattern;
        }
        return true;
    }

    private static boolean same(int left, int right, boolean anyCase) {
        return left == right || (anyCase && Character.toLowerCase(left) == Character.toLowerCase(right));
    }
}

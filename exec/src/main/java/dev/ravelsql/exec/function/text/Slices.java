package dev.ravelsql.exec.function.text;

import dev.ravelsql.exec.function.Lane;

/** The functions whose result is a part of their first argument, and so needs no copy. */
final class Slices {
    private Slices() {}

    static void substring(Lane lane) {
        long length = Utf8.length(lane.start(0), lane.end(0));
        long position = Math.clamp(lane.integer(1), -1L << 60, 1L << 60);
        long count = lane.argumentCount() > 2 ? Math.clamp(lane.integer(2), -1L << 61, 1L << 61) : 1L << 61;
        long from = position < 0 ? length + position : position - 1;
        characters(lane, Math.min(from, from + count), Math.max(from, from + count));
    }

    static void left(Lane lane) {
        long count = lane.integer(1);
        characters(lane, 0, count >= 0 ? count : Utf8.length(lane.start(0), lane.end(0)) + count);
    }

    static void right(Lane lane) {
        long length = Utf8.length(lane.start(0), lane.end(0));
        long count = Math.clamp(lane.integer(1), -length, length);
        characters(lane, count >= 0 ? length - count : -count, length);
    }

    private static void characters(Lane lane, long from, long to) {
        long start = Utf8.skip(lane.start(0), lane.end(0), from);
        lane.setText(start, Utf8.skip(start, lane.end(0), Math.max(to, 0) - Math.max(from, 0)));
    }

    static void trim(Lane lane, boolean leading, boolean trailing) {
        long start = lane.start(0);
        long end = lane.end(0);
        while (leading && start < end && isTrimmed(lane, start, Utf8.next(start, end))) {
            start = Utf8.next(start, end);
        }
        while (trailing && start < end && isTrimmed(lane, Utf8.previous(start, end), end)) {
            end = Utf8.previous(start, end);
        }
        lane.setText(start, end);
    }

    private static boolean isTrimmed(Lane lane, long at, long next) {
        return lane.argumentCount() == 1
                ? Character.getType(Utf8.codePoint(at, next)) == Character.SPACE_SEPARATOR
                : Utf8.find(lane.start(1), lane.end(1), at, next - at) >= 0;
    }

    static void splitPart(Lane lane) {
        long start = lane.start(0);
        long end = lane.end(0);
        long size = lane.size(1);
        long parts = size == 0 ? Utf8.length(start, end) : Utf8.count(start, end, lane.start(1), size) + 1;
        long part = lane.integer(2) < 0 ? parts + lane.integer(2) : lane.integer(2) - 1;
        if (part < 0 || part >= parts) {
            lane.setText(start, start);
        } else if (size == 0) {
            characters(lane, part, part + 1);
        } else {
            for (; part > 0; part--) {
                start = Utf8.find(start, end, lane.start(1), size) + size;
            }
            long separator = Utf8.find(start, end, lane.start(1), size);
            lane.setText(start, separator < 0 ? end : separator);
        }
    }
}

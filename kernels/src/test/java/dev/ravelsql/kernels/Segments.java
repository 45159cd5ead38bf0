package dev.ravelsql.kernels;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Native segments that hold just the given lanes. */
final class Segments {
    private Segments() {}

    static MemorySegment zeros(long bytes) {
        return Arena.ofAuto().allocate(bytes, Long.BYTES);
    }

    static MemorySegment bytes(int... lanes) {
        MemorySegment segment = zeros(lanes.length);
        for (int i = 0; i < lanes.length; i++) {
            segment.set(JAVA_BYTE, i, (byte) lanes[i]);
        }
        return segment;
    }

    static MemorySegment ints(int... lanes) {
        return Arena.ofAuto().allocateFrom(JAVA_INT, lanes);
    }

    static MemorySegment longs(long... lanes) {
        return Arena.ofAuto().allocateFrom(JAVA_LONG, lanes);
    }

    static MemorySegment floats(float... lanes) {
        return Arena.ofAuto().allocateFrom(JAVA_FLOAT, lanes);
    }

    static MemorySegment doubles(double... lanes) {
        return Arena.ofAuto().allocateFrom(JAVA_DOUBLE, lanes);
    }
}

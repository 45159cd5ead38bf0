package dev.ravelsql.exec.function.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.kernels.Kernels;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reads and writes the fields of a group's state. Every built-in aggregate keeps its count of values in field 0. */
final class CountedState {
    static final int COUNT = 0;

    private CountedState() {}

    static long count(Accumulator.States states, int group) {
        return getLong(states, COUNT, group);
    }

    static void addCount(Accumulator.States states, int group, long more) {
        setLong(states, COUNT, group, count(states, group) + more);
    }

    static long getLong(Accumulator.States states, int field, int group) {
        return states.field(field).getAtIndex(JAVA_LONG, group);
    }

    static void setLong(Accumulator.States states, int field, int group, long value) {
        states.field(field).setAtIndex(JAVA_LONG, group, value);
    }

    static double getDouble(Accumulator.States states, int field, int group) {
        return states.field(field).getAtIndex(JAVA_DOUBLE, group);
    }

    static void setDouble(Accumulator.States states, int field, int group, double value) {
        states.field(field).setAtIndex(JAVA_DOUBLE, group, value);
    }

    /** Whether a run of LONG values has no NULL, so that kernels, which know nothing of validity, can take it. */
    static boolean allValid(Vector values, int from, int count) {
        MemorySegment validity = values.validity();
        return validity == null || Kernels.SELECT.countSet(validity, from, count) == count;
    }

    static int countSet(@Nullable MemorySegment mask, int from, int count) {
        return mask == null ? count : Kernels.SELECT.countSet(mask, from, count);
    }
}

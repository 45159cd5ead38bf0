package dev.ravelsql.exec.function.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.function.Accumulator.States;
import java.lang.foreign.MemorySegment;

/** Bytes of a group that lie in the heap and move as they grow. They take {@link #FIELDS} fields from {@code field} on. */
record GrowingBytes(int field) {
    static final int FIELDS = 3;

    long size(States states, int group) {
        return CountedState.getLong(states, field + 1, group);
    }

    MemorySegment bytes(States states, int group) {
        return Text.bytes(CountedState.getLong(states, field, group), size(states, group));
    }

    void clear(States states, int group) {
        CountedState.setLong(states, field + 1, group, 0);
    }

    void append(States states, int group, MemorySegment more) {
        Text.bytes(extend(states, group, more.byteSize()), more.byteSize()).copyFrom(more);
    }

    void append(States states, int group, long word) {
        Text.bytes(extend(states, group, Long.BYTES), Long.BYTES).set(JAVA_LONG_UNALIGNED, 0, word);
    }

    /** Adds uninitialized bytes, and gives their address. */
    long extend(States states, int group, long more) {
        long size = size(states, group);
        long room = CountedState.getLong(states, field + 2, group);
        if (size + more > room) {
            // Outgrown bytes are never reused, so small lists take long strides.
            room = Math.max(size + more, room < 1024 ? 4 * room : 2 * room);
            MemorySegment larger = states.heap().allocateUnaligned(room).copyFrom(bytes(states, group));
            CountedState.setLong(states, field, group, larger.address());
            CountedState.setLong(states, field + 2, group, room);
        }
        CountedState.setLong(states, field + 1, group, size + more);
        return CountedState.getLong(states, field, group) + size;
    }
}

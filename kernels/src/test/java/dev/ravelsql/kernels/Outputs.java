package dev.ravelsql.kernels;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Records what kernels write and return, with all NaNs alike, and checks that they write nothing past the end. */
final class Outputs {
    private static final int GUARD_BYTES = 64;
    private static final byte GUARD = 0x5A;

    private final List<List<Long>> calls = new ArrayList<>();

    List<List<Long>> calls() {
        return calls;
    }

    void add(long result) {
        calls.add(List.of(result));
    }

    void add(double result) {
        add(Double.doubleToLongBits(result));
    }

    void add(boolean result) {
        add(result ? 1 : 0);
    }

    void bytes(int size, Consumer<MemorySegment> kernel) {
        byte[] bytes = write(size, kernel).toArray(JAVA_BYTE);
        calls.add(IntStream.range(0, size).mapToObj(i -> (long) bytes[i]).toList());
    }

    void reals(LaneType type, int n, Consumer<MemorySegment> kernel) {
        boolean single = type.isSinglePrecision();
        MemorySegment out = write(n * (single ? Float.BYTES : Double.BYTES), kernel);
        calls.add(IntStream.range(0, n)
                .mapToDouble(i ->
                        single ? out.getAtIndex(JAVA_FLOAT_UNALIGNED, i) : out.getAtIndex(JAVA_DOUBLE_UNALIGNED, i))
                .mapToObj(Double::doubleToLongBits)
                .toList());
    }

    /** Hands the kernel two small whole float64 numbers for each group. */
    void moments(int groups, BiConsumer<MemorySegment, MemorySegment> kernel) {
        reals(
                LaneType.DOUBLE,
                groups,
                first -> reals(LaneType.DOUBLE, groups, second -> {
                    for (int group = 0; group < groups; group++) {
                        first.setAtIndex(JAVA_DOUBLE_UNALIGNED, group, group % 3);
                        second.setAtIndex(JAVA_DOUBLE_UNALIGNED, group, group % 5 - 1);
                    }
                    kernel.accept(first, second);
                }));
    }

    /** Hands the kernel a value and a count for each group; every third group is empty. */
    void state(int groups, BiConsumer<MemorySegment, MemorySegment> kernel) {
        bytes(
                groups * Long.BYTES,
                counts -> reals(LaneType.DOUBLE, groups, values -> {
                    for (int group = 0; group < groups; group++) {
                        values.setAtIndex(JAVA_DOUBLE_UNALIGNED, group, group % 5 - 1);
                        counts.setAtIndex(JAVA_LONG_UNALIGNED, group, group % 3);
                    }
                    kernel.accept(values, counts);
                }));
    }

    private static MemorySegment write(int size, Consumer<MemorySegment> kernel) {
        MemorySegment out = Segments.zeros(1L + size + GUARD_BYTES).asSlice(1).fill(GUARD);
        kernel.accept(out);
        assertThat(out.asSlice(size).toArray(JAVA_BYTE))
                .as("bytes past the end")
                .isEqualTo(Segments.zeros(GUARD_BYTES).fill(GUARD).toArray(JAVA_BYTE));
        return out.asSlice(0, size);
    }
}

package dev.ravelsql.exec.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.ravelsql.core.batch.AxisSet;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The offsets of group numbers along the innermost axes of the keys, as stretches that stay level or rise by ones. */
record Stretches(AxisSet axes, List<Stretch> stretches) {
    record Stretch(int offset, boolean rises, int length) {}

    /** The offsets are the codes times {@code stride}. Null if the stretches are too short to be of use. */
    static @Nullable Stretches of(AxisSet axes, MemorySegment codes, int lanes, int stride) {
        List<Stretch> stretches = new ArrayList<>();
        for (int from = 0, end; from < lanes; from = end) {
            if (stretches.size() >= lanes / GroupNumbers.SHORTEST_RUN) {
                return null;
            }
            int first = codes.getAtIndex(JAVA_INT, from);
            int step = stride == 1 && from + 1 < lanes && codes.getAtIndex(JAVA_INT, from + 1) == first + 1 ? 1 : 0;
            end = from + 1;
            while (end < lanes && codes.getAtIndex(JAVA_INT, end) == first + step * (end - from)) {
                end++;
            }
            stretches.add(new Stretch(first * stride, step == 1, end - from));
        }
        return new Stretches(axes, stretches);
    }
}

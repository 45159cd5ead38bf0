package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import java.util.List;

/** FIRST, LAST or ANY_VALUE. */
record Pick(Which which, Kept value) implements Accumulator {
    private static final int HOLDS = 0;
    private static final long NO_ROW = 0;
    private static final long A_NULL = 1;
    private static final long A_VALUE = 2;

    enum Which {
        FIRST,
        LAST,
        ANY
    }

    @Override
    public int fields() {
        return value.end();
    }

    @Override
    public boolean isOrdered() {
        return which != Which.ANY;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        if (takes(states, group, arguments.getFirst().isNull(lane) ? A_NULL : A_VALUE)) {
            value.set(states, group, arguments.getFirst(), lane);
        }
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        if (takes(into, intoGroup, CountedState.getLong(from, HOLDS, fromGroup))) {
            value.copy(into, intoGroup, from, fromGroup);
        }
    }

    /** Notes what a later row holds, and says whether its value is to be kept. */
    private boolean takes(States states, int group, long later) {
        long held = CountedState.getLong(states, HOLDS, group);
        boolean replaces = switch (which) {
            case FIRST -> held == NO_ROW;
            case LAST -> later != NO_ROW;
            case ANY -> held != A_VALUE;
        };
        CountedState.setLong(states, HOLDS, group, replaces ? later : held);
        return replaces && later == A_VALUE;
    }

    @Override
    public void finish(States states, int group, Vector result, int lane) {
        if (CountedState.getLong(states, HOLDS, group) == A_VALUE) {
            value.write(states, group, result, lane);
        } else {
            result.setNull(lane);
        }
    }
}

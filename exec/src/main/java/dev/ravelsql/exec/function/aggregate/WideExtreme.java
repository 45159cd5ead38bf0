package dev.ravelsql.exec.function.aggregate;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Text;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.exec.vector.Ordering;
import java.util.List;

/** MIN or MAX of text or intervals, whose values take two fields. */
record WideExtreme(boolean max, Layout layout) implements Accumulator {
    private static final int FIRST = 1;
    private static final int SECOND = 2;
    /** The bytes set aside for a group's string, so that a stream of better ones does not take ever more. */
    private static final int ROOM = 3;

    @Override
    public int fields() {
        return layout == Layout.TEXT ? 4 : 3;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        Vector values = arguments.getFirst();
        if (!values.isNull(lane)) {
            offer(
                    states,
                    group,
                    values.data().getAtIndex(JAVA_LONG, 2L * lane),
                    values.data().getAtIndex(JAVA_LONG, 2L * lane + 1));
        }
    }

    private void offer(States states, int group, long first, long second) {
        long bestFirst = CountedState.getLong(states, FIRST, group);
        if (CountedState.count(states, group) > 0) {
            long bestSecond = CountedState.getLong(states, SECOND, group);
            int order = layout == Layout.TEXT
                    ? Text.compare(first, second, bestFirst, bestSecond)
                    : compareIntervals(first, second, bestFirst, bestSecond);
            if (max ? order <= 0 : order >= 0) {
                return;
            }
        }
        CountedState.setLong(states, FIRST, group, layout == Layout.TEXT ? keep(states, group, first, second) : first);
        CountedState.setLong(states, SECOND, group, second);
        CountedState.setLong(states, CountedState.COUNT, group, 1);
    }

    private static long keep(States states, int group, long address, long length) {
        long place = CountedState.getLong(states, FIRST, group);
        long room = CountedState.getLong(states, ROOM, group);
        if (length > room) {
            room = Math.max(length, 2 * room);
            place = states.heap().allocateUnaligned(room).address();
            CountedState.setLong(states, ROOM, group, room);
        }
        Text.bytes(place, length).copyFrom(Text.bytes(address, length));
        return place;
    }

    private static int compareIntervals(long monthsAndDays, long micros, long otherMonthsAndDays, long otherMicros) {
        int order = Long.compare(wholeDays(monthsAndDays, micros), wholeDays(otherMonthsAndDays, otherMicros));
        long day = TimestampType.MICROS_PER_DAY;
        return order != 0 ? order : Long.compare(Math.floorMod(micros, day), Math.floorMod(otherMicros, day));
    }

    private static long wholeDays(long monthsAndDays, long micros) {
        return Ordering.intervalDays((int) monthsAndDays, (int) (monthsAndDays >> 32), micros);
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        if (CountedState.count(from, fromGroup) > 0) {
            offer(
                    into,
                    intoGroup,
                    CountedState.getLong(from, FIRST, fromGroup),
                    CountedState.getLong(from, SECOND, fromGroup));
        }
    }

    @Override
    public void finish(States states, int group, Vector result, int lane) {
        if (CountedState.count(states, group) == 0) {
            result.setNull(lane);
        } else {
            result.data().setAtIndex(JAVA_LONG, 2L * lane, CountedState.getLong(states, FIRST, group));
            result.data().setAtIndex(JAVA_LONG, 2L * lane + 1, CountedState.getLong(states, SECOND, group));
        }
    }
}

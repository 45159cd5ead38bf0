package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.function.Accumulator.States;
import java.math.BigInteger;

/** A 128-bit sum in two fields: a signed low word, so that small sums never touch the next, and a count of 2^64. */
final class WideSum {
    private WideSum() {}

    /** Takes a number in two's complement. */
    static void add(States states, int field, int group, long high, long low) {
        long before = CountedState.getLong(states, field, group);
        long carry = overflows(before, low) ? Long.signum(low) : 0;
        CountedState.setLong(states, field, group, before + low);
        CountedState.setLong(
                states, field + 1, group, CountedState.getLong(states, field + 1, group) + high + (low >>> 63) + carry);
    }

    static void merge(States into, int intoGroup, States from, int fromGroup, int field) {
        long low = CountedState.getLong(from, field, fromGroup);
        add(into, field, intoGroup, CountedState.getLong(from, field + 1, fromGroup) - (low >>> 63), low);
    }

    static BigInteger exact(States states, int field, int group) {
        return BigInteger.valueOf(CountedState.getLong(states, field + 1, group))
                .shiftLeft(Long.SIZE)
                .add(BigInteger.valueOf(CountedState.getLong(states, field, group)));
    }

    static boolean overflows(long left, long right) {
        long sum = left + right;
        return ((left ^ sum) & (right ^ sum)) < 0;
    }
}

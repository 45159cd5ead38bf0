package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.Accumulator;
import dev.ravelsql.core.type.TimestampType;
import java.math.BigInteger;
import java.util.List;

/** SUM or AVG of intervals. Months, days and microseconds add apart, and what a mean leaves of one goes to the next. */
record IntervalSum(boolean mean) implements Accumulator {
    private static final int MONTHS = 1;
    private static final int DAYS = 3;
    private static final int MICROS = 5;
    private static final BigInteger DAYS_PER_MONTH = BigInteger.valueOf(30);

    @Override
    public int fields() {
        return 7;
    }

    @Override
    public void add(States states, int group, List<Vector> arguments, int lane, long times) {
        Vector values = arguments.getFirst();
        if (!values.isNull(lane)) {
            add(states, MONTHS, group, values.intervalMonths(lane), times);
            add(states, DAYS, group, values.intervalDays(lane), times);
            add(states, MICROS, group, values.intervalMicros(lane), times);
            CountedState.addCount(states, group, times);
        }
    }

    private static void add(States states, int field, int group, long value, long times) {
        WideSum.add(states, field, group, Math.multiplyHigh(value, times), value * times);
    }

    @Override
    public void merge(States into, int intoGroup, States from, int fromGroup) {
        for (int field = MONTHS; field <= MICROS; field += 2) {
            WideSum.merge(into, intoGroup, from, fromGroup, field);
        }
        CountedState.addCount(into, intoGroup, CountedState.count(from, fromGroup));
    }

    @Override
    public void finish(States states, int group, Vector result, int lane) {
        long count = CountedState.count(states, group);
        if (count == 0) {
            result.setNull(lane);
            return;
        }
        BigInteger divisor = BigInteger.valueOf(mean ? count : 1);
        BigInteger[] months = WideSum.exact(states, MONTHS, group).divideAndRemainder(divisor);
        BigInteger[] ofMonths = months[1].multiply(DAYS_PER_MONTH).divideAndRemainder(divisor);
        BigInteger[] ofDays = WideSum.exact(states, DAYS, group).divideAndRemainder(divisor);
        BigInteger days = ofDays[0].add(ofMonths[0]);
        BigInteger leftOver = ofDays[1].add(ofMonths[1]).multiply(BigInteger.valueOf(TimestampType.MICROS_PER_DAY));
        BigInteger micros = WideSum.exact(states, MICROS, group).add(leftOver).divide(divisor);
        if (months[0].abs().bitLength() >= Integer.SIZE
                || days.bitLength() >= Integer.SIZE
                || micros.bitLength() >= Long.SIZE) {
            throw new RavelException(ErrorCode.OUT_OF_RANGE, "The sum overflows INTERVAL.");
        }
        result.setInterval(lane, months[0].intValue(), days.intValue(), micros.longValue());
    }
}

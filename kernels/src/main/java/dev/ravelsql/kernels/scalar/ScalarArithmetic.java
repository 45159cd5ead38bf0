package dev.ravelsql.kernels.scalar;

import static dev.ravelsql.kernels.scalar.Lanes.getLong;
import static dev.ravelsql.kernels.scalar.Lanes.getReal;
import static dev.ravelsql.kernels.scalar.Lanes.round;
import static dev.ravelsql.kernels.scalar.Lanes.setLong;
import static dev.ravelsql.kernels.scalar.Lanes.setReal;

import dev.ravelsql.kernels.Arithmetic;
import dev.ravelsql.kernels.LaneType;
import dev.ravelsql.kernels.Operation;
import java.lang.foreign.MemorySegment;

/** Float32 lanes are computed in float64, which has enough digits that rounding again gives the float32 answer. */
public class ScalarArithmetic implements Arithmetic {
    @Override
    public void apply(
            LaneType type, Operation operation, MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        apply(type.isSinglePrecision(), operation, left, right, out, 0, n);
    }

    protected static void apply(
            boolean single,
            Operation operation,
            MemorySegment left,
            MemorySegment right,
            MemorySegment out,
            int from,
            int to) {
        for (int i = from; i < to; i++) {
            setReal(single, out, i, compute(operation, getReal(single, left, i), getReal(single, right, i)));
        }
    }

    @Override
    public void apply(LaneType type, Operation operation, MemorySegment left, double right, MemorySegment out, int n) {
        apply(type.isSinglePrecision(), operation, left, right, out, 0, n);
    }

    protected static void apply(
            boolean single,
            Operation operation,
            MemorySegment left,
            double right,
            MemorySegment out,
            int from,
            int to) {
        double constant = round(single, right);
        for (int i = from; i < to; i++) {
            setReal(single, out, i, compute(operation, getReal(single, left, i), constant));
        }
    }

    @Override
    public void apply(LaneType type, Operation operation, double left, MemorySegment right, MemorySegment out, int n) {
        apply(type.isSinglePrecision(), operation, left, right, out, 0, n);
    }

    protected static void apply(
            boolean single,
            Operation operation,
            double left,
            MemorySegment right,
            MemorySegment out,
            int from,
            int to) {
        double constant = round(single, left);
        for (int i = from; i < to; i++) {
            setReal(single, out, i, compute(operation, constant, getReal(single, right, i)));
        }
    }

    private static double compute(Operation operation, double left, double right) {
        return switch (operation) {
            case ADD -> left + right;
            case SUBTRACT -> left - right;
            case MULTIPLY -> left * right;
            case DIVIDE -> left / right;
        };
    }

    @Override
    public void negate(LaneType type, MemorySegment values, MemorySegment out, int n) {
        apply(type, Operation.MULTIPLY, values, -1, out, n);
    }

    @Override
    public void abs(LaneType type, MemorySegment values, MemorySegment out, int n) {
        abs(type.isSinglePrecision(), values, out, 0, n);
    }

    protected static void abs(boolean single, MemorySegment values, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            setReal(single, out, i, Math.abs(getReal(single, values, i)));
        }
    }

    @Override
    public void sqrt(LaneType type, MemorySegment values, MemorySegment out, int n) {
        sqrt(type.isSinglePrecision(), values, out, 0, n);
    }

    protected static void sqrt(boolean single, MemorySegment values, MemorySegment out, int from, int to) {
        for (int i = from; i < to; i++) {
            setReal(single, out, i, Math.sqrt(getReal(single, values, i)));
        }
    }

    @Override
    public boolean addLongs(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        return addLongs(left, right, out, 0, n);
    }

    protected static boolean addLongs(MemorySegment left, MemorySegment right, MemorySegment out, int from, int to) {
        long overflow = 0;
        for (int i = from; i < to; i++) {
            overflow |= add(getLong(left, i), getLong(right, i), out, i);
        }
        return overflow < 0;
    }

    @Override
    public boolean addLongs(MemorySegment left, long right, MemorySegment out, int n) {
        return addLongs(left, right, out, 0, n);
    }

    protected static boolean addLongs(MemorySegment left, long right, MemorySegment out, int from, int to) {
        long overflow = 0;
        for (int i = from; i < to; i++) {
            overflow |= add(getLong(left, i), right, out, i);
        }
        return overflow < 0;
    }

    @Override
    public boolean subtractLongs(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        return subtractLongs(left, right, out, 0, n);
    }

    protected static boolean subtractLongs(
            MemorySegment left, MemorySegment right, MemorySegment out, int from, int to) {
        long overflow = 0;
        for (int i = from; i < to; i++) {
            overflow |= subtract(getLong(left, i), getLong(right, i), out, i);
        }
        return overflow < 0;
    }

    @Override
    public boolean subtractLongs(MemorySegment left, long right, MemorySegment out, int n) {
        return subtractLongs(left, right, out, 0, n);
    }

    protected static boolean subtractLongs(MemorySegment left, long right, MemorySegment out, int from, int to) {
        long overflow = 0;
        for (int i = from; i < to; i++) {
            overflow |= subtract(getLong(left, i), right, out, i);
        }
        return overflow < 0;
    }

    @Override
    public boolean subtractLongs(long left, MemorySegment right, MemorySegment out, int n) {
        return subtractLongs(left, right, out, 0, n);
    }

    protected static boolean subtractLongs(long left, MemorySegment right, MemorySegment out, int from, int to) {
        long overflow = 0;
        for (int i = from; i < to; i++) {
            overflow |= subtract(left, getLong(right, i), out, i);
        }
        return overflow < 0;
    }

    /** Returns a negative number on overflow: when the sum's sign is that of neither term. */
    private static long add(long left, long right, MemorySegment out, int lane) {
        long sum = left + right;
        setLong(out, lane, sum);
        return (sum ^ left) & (sum ^ right);
    }

    /** Returns a negative number on overflow: when {@code left} differs in sign from both the others. */
    private static long subtract(long left, long right, MemorySegment out, int lane) {
        long difference = left - right;
        setLong(out, lane, difference);
        return (left ^ right) & (left ^ difference);
    }
}

package dev.ravelsql.exec.function;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.function.Run;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Value;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * A cursor over a run, for functions that are written a lane at a time. It costs a call for each lane, so the hottest
 * functions have loops of their own. Its checked arithmetic notes an overflow without throwing, and the lane then fails.
 */
public final class Lane {
    /** The most bytes in a string that a function makes. */
    public static final int LONGEST_TEXT = 16 << 20;

    /** Computes one lane, by calling one of the setters or {@link #fail}. */
    @FunctionalInterface
    public interface Function {
        void compute(Lane lane);
    }

    private final Run run;
    private final Vector[] arguments;
    private final Vector result;
    private int index;
    private boolean overflowed;
    private boolean anyNull;

    private Lane(Run run, Layout layout) {
        this.run = run;
        this.arguments = new Vector[run.argumentCount()];
        Arrays.setAll(arguments, run::argument);
        this.result = run.allocate(layout);
    }

    /** A body that gives NULL where any argument is NULL. */
    public static ScalarFunction.Body strict(DataType result, Function function) {
        return run -> new Lane(run, result.layout()).computeAll(result, function, true);
    }

    /** A body whose function sees the NULLs. */
    public static ScalarFunction.Body lenient(DataType result, Function function) {
        return run -> new Lane(run, result.layout()).computeAll(result, function, false);
    }

    private Vector computeAll(DataType type, Function function, boolean strict) {
        Supplier<String> outOfRange = () -> "Overflow: the result is out of range for " + type + ".";
        int length = run.length();
        for (index = 0; index < length; index++) {
            if (strict && hasNullArgument()) {
                setNull();
                continue;
            }
            function.compute(this);
            if (overflowed) {
                overflowed = false;
                fail(ErrorCode.OUT_OF_RANGE, outOfRange);
            }
        }
        return anyNull ? result : result.withoutValidity();
    }

    private boolean hasNullArgument() {
        for (Vector argument : arguments) {
            if (argument.isNull(index)) {
                return true;
            }
        }
        return false;
    }

    public int index() {
        return index;
    }

    public int argumentCount() {
        return arguments.length;
    }

    public Vector argument(int argument) {
        return arguments[argument];
    }

    public boolean isNull(int argument) {
        return arguments[argument].isNull(index);
    }

    public Value value(int argument) {
        return arguments[argument].get(index);
    }

    public boolean truth(int argument) {
        return arguments[argument].isTrue(index);
    }

    public long integer(int argument) {
        return arguments[argument].getLong(index);
    }

    public double real(int argument) {
        return arguments[argument].getReal(index);
    }

    public String string(int argument) {
        return arguments[argument].getString(index);
    }

    /** The address of a string's first byte. */
    public long start(int argument) {
        return arguments[argument].textAddress(index);
    }

    /** The address after a string's last byte. */
    public long end(int argument) {
        return start(argument) + size(argument);
    }

    /** The number of bytes in a string. */
    public long size(int argument) {
        return arguments[argument].textLength(index);
    }

    public long months(int argument) {
        return arguments[argument].intervalMonths(index);
    }

    public long days(int argument) {
        return arguments[argument].intervalDays(index);
    }

    public long micros(int argument) {
        return arguments[argument].intervalMicros(index);
    }

    public void requireInRange(boolean inRange) {
        overflowed |= !inRange;
    }

    public long add(long left, long right) {
        long sum = left + right;
        requireInRange(((left ^ sum) & (right ^ sum)) >= 0);
        return sum;
    }

    public long subtract(long left, long right) {
        long difference = left - right;
        requireInRange(((left ^ right) & (left ^ difference)) >= 0);
        return difference;
    }

    public long multiply(long left, long right) {
        long product = left * right;
        requireInRange(Math.multiplyHigh(left, right) == product >> 63);
        return product;
    }

    /** Drops the fraction. */
    public long toLong(double number) {
        requireInRange(number >= -0x1p63 && number < 0x1p63);
        return (long) number;
    }

    public void setNull() {
        anyNull = true;
        result.setNull(index);
    }

    public void setBoolean(boolean value) {
        result.setBoolean(index, value);
    }

    public void setLong(long value) {
        result.setLong(index, value);
    }

    public void setReal(double value) {
        result.setReal(index, value);
    }

    public void setInterval(long months, long days, long micros) {
        requireInRange(months > Integer.MIN_VALUE && months <= Integer.MAX_VALUE && days == (int) days);
        result.setInterval(index, (int) months, (int) days, micros);
    }

    public void setValue(Value value) {
        anyNull |= value instanceof Value.Null;
        result.set(index, value, run.scratch());
    }

    /** Gives an argument, which has the result's layout. */
    public void setToArgument(int argument) {
        Vector source = arguments[argument];
        int width = source.layout().width();
        long from = source.isConstant() ? 0 : (long) index * width;
        MemorySegment.copy(source.data(), from, result.data(), (long) index * width, width);
    }

    /** Gives a part of an argument's bytes, with no copy. */
    public void setText(long start, long end) {
        result.setText(index, start, end - start);
    }

    public void setString(String value) {
        if (allowsText(value.length())) {
            result.setString(index, value, run.scratch());
            allowsText(result.textLength(index));
        }
    }

    /** Gives a new string, and returns the address at which to write it; or fails the lane and returns -1. */
    public long newText(long size) {
        if (!allowsText(size)) {
            return -1;
        }
        long start = run.scratch().allocateUnaligned(size).address();
        setText(start, start + size);
        return start;
    }

    /** Fails the lane if a string of this size is too long. */
    public boolean allowsText(long size) {
        if (size > LONGEST_TEXT) {
            fail(ErrorCode.LIMIT_EXCEEDED, () -> "A function may make a string of at most 16 MiB.");
        }
        return size <= LONGEST_TEXT;
    }

    public void fail(ErrorCode code, Supplier<String> message) {
        anyNull = true;
        run.fail(result, index, code, message);
    }
}

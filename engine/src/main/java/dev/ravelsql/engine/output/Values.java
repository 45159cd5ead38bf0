package dev.ravelsql.engine.output;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.core.batch.Truth;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.type.Value;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One column of a {@link Page}. A constant is held once. */
public abstract sealed class Values {
    private final int laneMask;

    private Values(Vector source) {
        laneMask = source.isConstant() ? 0 : -1;
    }

    static Values copyOf(Vector source, int rows) {
        int lanes = source.isConstant() ? 1 : rows;
        return switch (source.layout()) {
            case BOOL -> new Truths(source, lanes);
            case LONG -> new Longs(source, lanes);
            case FLOAT -> new Floats(source, lanes);
            case DOUBLE -> new Doubles(source, lanes);
            case TEXT, INTERVAL -> new Boxed(source, lanes);
        };
    }

    public abstract boolean isNull(int row);

    /** The value of a row that is not NULL. */
    public abstract Value get(int row);

    final int lane(int row) {
        return row & laneMask;
    }

    private static MemorySegment data(Vector source, int lanes) {
        return source.data().asSlice(0, (long) lanes * source.layout().width());
    }

    /** BOOLEAN, and the type of a bare NULL. */
    public static final class Truths extends Values {
        private final byte[] truths;

        private Truths(Vector source, int lanes) {
            super(source);
            truths = data(source, lanes).toArray(JAVA_BYTE);
        }

        public boolean isTrue(int row) {
            return truths[lane(row)] < 0;
        }

        @Override
        public boolean isNull(int row) {
            return truths[lane(row)] == Truth.UNKNOWN;
        }

        @Override
        public Value get(int row) {
            return Value.of(isTrue(row));
        }
    }

    /** Integers, unscaled decimals, days and microseconds. */
    public static final class Longs extends Values {
        private final long[] values;
        private final byte @Nullable [] validity;

        private Longs(Vector source, int lanes) {
            super(source);
            values = data(source, lanes).toArray(JAVA_LONG);
            MemorySegment valid = source.validity();
            validity = valid == null ? null : valid.asSlice(0, lanes).toArray(JAVA_BYTE);
        }

        public long at(int row) {
            return values[lane(row)];
        }

        @Override
        public boolean isNull(int row) {
            return validity != null && validity[lane(row)] != Truth.TRUE;
        }

        @Override
        public Value get(int row) {
            return Value.of(at(row));
        }
    }

    /** FLOAT, with NaN for NULL. */
    public static final class Floats extends Values {
        private final float[] values;

        private Floats(Vector source, int lanes) {
            super(source);
            values = data(source, lanes).toArray(JAVA_FLOAT);
        }

        public float at(int row) {
            return values[lane(row)];
        }

        @Override
        public boolean isNull(int row) {
            return Float.isNaN(at(row));
        }

        @Override
        public Value get(int row) {
            return Value.of(at(row));
        }
    }

    /** DOUBLE, with NaN for NULL. */
    public static final class Doubles extends Values {
        private final double[] values;

        private Doubles(Vector source, int lanes) {
            super(source);
            values = data(source, lanes).toArray(JAVA_DOUBLE);
        }

        public double at(int row) {
            return values[lane(row)];
        }

        @Override
        public boolean isNull(int row) {
            return Double.isNaN(at(row));
        }

        @Override
        public Value get(int row) {
            return Value.of(at(row));
        }
    }

    /** Strings and intervals, which are read as objects anyway. */
    private static final class Boxed extends Values {
        private final Value[] values;

        private Boxed(Vector source, int lanes) {
            super(source);
            values = new Value[lanes];
            Arrays.setAll(values, source::get);
        }

        @Override
        public boolean isNull(int row) {
            return get(row) instanceof Value.Null;
        }

        @Override
        public Value get(int row) {
            return values[lane(row)];
        }
    }
}

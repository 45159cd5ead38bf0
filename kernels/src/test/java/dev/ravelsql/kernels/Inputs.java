package dev.ravelsql.kernels;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/** Seeded, awkward inputs. Each segment is misaligned and has no byte to spare, so reading too far throws. */
final class Inputs {
    private static final double[] REALS = {
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        0.0,
        -0.0,
        1,
        -1,
        0.1,
        0.1f,
        Float.MAX_VALUE,
        Float.MIN_VALUE,
        Double.MAX_VALUE,
        Double.MIN_VALUE
    };
    private static final long[] INTEGERS = {
        Long.MIN_VALUE,
        Long.MAX_VALUE,
        0,
        1,
        -1,
        127,
        -128,
        255,
        -32768,
        65535,
        1 << 24,
        (1 << 24) + 1,
        Integer.MIN_VALUE,
        Integer.MAX_VALUE,
        1L << 53,
        (1L << 53) + 1
    };

    private final SplittableRandom random;

    /** Some inputs have no extreme value, some have a few and some have nothing else. */
    private final double extremeShare;

    Inputs(long seed) {
        random = new SplittableRandom(seed);
        extremeShare = new double[] {0, 0.003, 0.3, 1}[random.nextInt(4)];
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    double real() {
        return random.nextDouble() < extremeShare ? REALS[below(REALS.length)] : random.nextDouble(-100, 100);
    }

    long integer() {
        return random.nextDouble() < extremeShare
                ? INTEGERS[below(INTEGERS.length)]
                : random.nextLong() >> 2 >> below(62);
    }

    MemorySegment noise(long bytes) {
        byte[] noise = new byte[(int) bytes];
        random.nextBytes(noise);
        return Segments.zeros(bytes + 1).asSlice(1).copyFrom(MemorySegment.ofArray(noise));
    }

    MemorySegment truths(int n) {
        double trueShare = new double[] {0, 0.02, 0.5, 1}[below(4)];
        MemorySegment truths = noise(n);
        for (int i = 0; i < n; i++) {
            truths.set(JAVA_BYTE, i, (byte) (random.nextDouble() < trueShare ? -1 : below(2)));
        }
        return truths;
    }

    MemorySegment lanes(LaneType type, int n) {
        return cells(
                switch (type) {
                    case FLOAT -> StoredType.FLOAT32;
                    case DOUBLE -> StoredType.FLOAT64;
                    case LONG -> StoredType.INT64;
                },
                n);
    }

    MemorySegment cells(StoredType type, int n) {
        MemorySegment cells = noise((long) n * type.width());
        for (int i = 0; i < n; i++) {
            switch (type) {
                case INT8, UINT8 -> cells.set(JAVA_BYTE, i, (byte) integer());
                case INT16, UINT16 -> cells.setAtIndex(JAVA_SHORT_UNALIGNED, i, (short) integer());
                case INT32, UINT32 -> cells.setAtIndex(JAVA_INT_UNALIGNED, i, (int) integer());
                case INT64, UINT64 -> cells.setAtIndex(JAVA_LONG_UNALIGNED, i, integer());
                case FLOAT16 -> cells.setAtIndex(JAVA_SHORT_UNALIGNED, i, Float.floatToFloat16((float) real()));
                case FLOAT32 -> cells.setAtIndex(JAVA_FLOAT_UNALIGNED, i, (float) real());
                case FLOAT64 -> cells.setAtIndex(JAVA_DOUBLE_UNALIGNED, i, real());
            }
        }
        return cells;
    }

    /** Floats that sum exactly in any order, beside NaN, infinities and zeros of both signs. */
    MemorySegment summable(LaneType type, int n) {
        double[] specials = below(3) == 0 ? new double[] {REALS[below(5)], REALS[below(5)]} : new double[] {Double.NaN};
        MemorySegment lanes = lanes(type, n);
        for (int i = 0; i < n; i++) {
            double value = random.nextDouble() < extremeShare
                    ? specials[below(specials.length)]
                    : random.nextInt(-1 << 19, 1 << 19) / 8.0;
            if (type == LaneType.FLOAT) {
                lanes.setAtIndex(JAVA_FLOAT_UNALIGNED, i, (float) value);
            } else {
                lanes.setAtIndex(JAVA_DOUBLE_UNALIGNED, i, value);
            }
        }
        return lanes;
    }
}

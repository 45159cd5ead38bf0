package dev.ravelsql.kernels.simd;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The vector shapes in use. {@code -Dravel.simd.bits} sets the width; one that the CPU lacks is slowly emulated. */
public final class Species {
    private static final int BITS = Integer.getInteger(
            "ravel.simd.bits", Math.min(512, VectorShape.preferredShape().vectorBitSize()));

    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

    /**
     * Every vector load and store casts its segment to this class. Until it is compiled, the Vector API itself moves
     * lanes through heap segments; C2 then expects both kinds in all code, and loops run up to ten times slower.
     */
    static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();

    /** The bytes in a vector. */
    static final int WIDTH = BITS / Byte.SIZE;

    static final VectorSpecies<Byte> BYTES = species(byte.class, BITS);
    static final VectorSpecies<Integer> INTS = species(int.class, BITS);
    static final VectorSpecies<Long> LONGS = species(long.class, BITS);
    static final VectorSpecies<Float> FLOATS = species(float.class, BITS);
    static final VectorSpecies<Double> DOUBLES = species(double.class, BITS);

    // Loading just what widens to one vector is twice as fast as widening a whole vector in parts.
    static final VectorSpecies<Short> HALF_SHORTS = species(short.class, BITS / 2);
    static final VectorSpecies<Integer> HALF_INTS = species(int.class, BITS / 2);
    static final VectorSpecies<Float> HALF_FLOATS = species(float.class, BITS / 2);

    /** No vector is under 64 bits, so this may have more lanes than {@link #INTS}. */
    static final VectorSpecies<Byte> QUARTER_BYTES = species(byte.class, BITS / 4);

    /** Lane {@code i} has the sign bit of byte {@code i}, to pick its own out of eight mask bytes read as a long. */
    static final long[] MASK_BITS = {1L << 7, 1L << 15, 1L << 23, 1L << 31, 1L << 39, 1L << 47, 1L << 55, 1L << 63};

    private Species() {}

    public static int bits() {
        return BITS;
    }

    private static <E> VectorSpecies<E> species(Class<E> type, int bits) {
        return VectorSpecies.of(type, VectorShape.forBitSize(Math.max(64, bits)));
    }

    static byte[] table(int length, IntUnaryOperator entry) {
        byte[] table = new byte[length];
        for (int i = 0; i < length; i++) {
            table[i] = (byte) entry.applyAsInt(i);
        }
        return table;
    }

    /** How many of {@code n} lanes vectors of 4-byte lanes can cover, if each may load {@link #QUARTER_BYTES}. */
    static int intBound(int n) {
        return QUARTER_BYTES.loopBound(n) == 0 ? 0 : INTS.loopBound(n - QUARTER_BYTES.length() + INTS.length());
    }

    /** How many of {@code n} lanes vectors of 8-byte lanes can cover, if each may load eight bytes of a mask. */
    static int longBound(int n, boolean masked) {
        return LONGS.loopBound(masked ? Math.max(0, n - Long.BYTES + LONGS.length()) : n);
    }
}

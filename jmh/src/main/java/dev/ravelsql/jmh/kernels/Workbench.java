package dev.ravelsql.jmh.kernels;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.ravelsql.kernels.Aggregate;
import dev.ravelsql.kernels.Arithmetic;
import dev.ravelsql.kernels.Compare;
import dev.ravelsql.kernels.Packing;
import dev.ravelsql.kernels.Select;
import dev.ravelsql.kernels.Shuffle;
import dev.ravelsql.kernels.StoredType;
import dev.ravelsql.kernels.Unpack;
import dev.ravelsql.kernels.scalar.ScalarAggregate;
import dev.ravelsql.kernels.scalar.ScalarArithmetic;
import dev.ravelsql.kernels.scalar.ScalarCompare;
import dev.ravelsql.kernels.scalar.ScalarSelect;
import dev.ravelsql.kernels.scalar.ScalarShuffle;
import dev.ravelsql.kernels.scalar.ScalarUnpack;
import dev.ravelsql.kernels.simd.SimdAggregate;
import dev.ravelsql.kernels.simd.SimdArithmetic;
import dev.ravelsql.kernels.simd.SimdCompare;
import dev.ravelsql.kernels.simd.SimdSelect;
import dev.ravelsql.kernels.simd.SimdShuffle;
import dev.ravelsql.kernels.simd.SimdUnpack;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;

/** One twin of each kernel family, and {@code n} lanes of data for them. Half of the mask is set, at random. */
final class Workbench {
    final Shuffle shuffle;
    final Unpack unpack;
    final Compare compare;
    final Select select;
    final Arithmetic arithmetic;
    final Aggregate aggregate;

    final int n;
    final MemorySegment floats;
    /** Floats of which a quarter are NaN. */
    final MemorySegment gappy;

    final MemorySegment doubles;
    final MemorySegment longs;
    final MemorySegment indexes;
    final MemorySegment mask;
    final MemorySegment clearMask;
    final MemorySegment out;
    final MemorySegment counts;

    final Packing packedShorts =
            Packing.of(StoredType.INT16).scaled(0.01, 273.15).withSentinel(-32767);
    final Packing filledFloats = Packing.of(StoredType.FLOAT32).withSentinel(1e20);
    final Packing plainBytes = Packing.of(StoredType.UINT8);
    final Packing plainInts = Packing.of(StoredType.INT32);
    final Packing plainLongs = Packing.of(StoredType.INT64);
    final Packing plainHalves = Packing.of(StoredType.FLOAT16);
    final Packing plainFloats = Packing.of(StoredType.FLOAT32);
    final Packing plainDoubles = Packing.of(StoredType.FLOAT64);

    /** Keeps what kernels return from being optimized away. */
    double result;

    Workbench(boolean simd, int n) {
        shuffle = simd ? new SimdShuffle() : new ScalarShuffle();
        unpack = simd ? new SimdUnpack() : new ScalarUnpack();
        compare = simd ? new SimdCompare() : new ScalarCompare();
        select = simd ? new SimdSelect() : new ScalarSelect();
        arithmetic = simd ? new SimdArithmetic() : new ScalarArithmetic();
        aggregate = simd ? new SimdAggregate() : new ScalarAggregate();
        this.n = n;
        floats = allocate(n);
        gappy = allocate(n);
        doubles = allocate(n);
        longs = allocate(n);
        indexes = allocate(n);
        mask = allocate(n);
        clearMask = allocate(n);
        out = allocate(n);
        counts = allocate(n);
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < n; i++) {
            float value = random.nextFloat(250, 300);
            floats.setAtIndex(JAVA_FLOAT, i, value);
            gappy.setAtIndex(JAVA_FLOAT, i, random.nextInt(4) == 0 ? Float.NaN : value);
            doubles.setAtIndex(JAVA_DOUBLE, i, value);
            longs.setAtIndex(JAVA_LONG, i, random.nextLong());
            indexes.setAtIndex(JAVA_INT, i, random.nextInt(n));
            mask.set(JAVA_BYTE, i, (byte) -random.nextInt(2));
        }
    }

    private static MemorySegment allocate(long lanes) {
        return Arena.ofAuto().allocate(lanes * Long.BYTES, 64);
    }
}

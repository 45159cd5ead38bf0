package dev.ravelsql.jmh.compare;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The yardstick of a cached scan: a SIMD loop that skips NaN and sums floats in float64. It shares no code with Ravel. */
final class BareSum {
    private static final VectorSpecies<Double> WIDE = DoubleVector.SPECIES_PREFERRED;
    private static final VectorSpecies<Float> NARROW =
            VectorSpecies.of(float.class, VectorShape.forBitSize(WIDE.vectorBitSize() / 2));
    private static final int STEP = NARROW.vectorByteSize();

    /** Short calls are compiled whole, and far sooner than one long loop. */
    private static final int RUN_BYTES = 1 << 16;

    private BareSum() {}

    static double of(MemorySegment floats) {
        double sum = 0;
        for (long at = 0; at < floats.byteSize(); at += RUN_BYTES) {
            sum += ofRun(floats, at, (int) Math.min(RUN_BYTES, floats.byteSize() - at));
        }
        return sum;
    }

    private static double ofRun(MemorySegment floats, long start, int bytes) {
        DoubleVector a = DoubleVector.zero(WIDE);
        DoubleVector b = a;
        DoubleVector c = a;
        DoubleVector d = a;
        int at = 0;
        for (; at <= bytes - 4 * STEP; at += 4 * STEP) {
            a = a.add(widened(floats, start + at));
            b = b.add(widened(floats, start + at + STEP));
            c = c.add(widened(floats, start + at + 2L * STEP));
            d = d.add(widened(floats, start + at + 3L * STEP));
        }
        double sum = a.add(b).add(c.add(d)).reduceLanes(VectorOperators.ADD);
        for (; at < bytes; at += Float.BYTES) {
            float value = floats.get(JAVA_FLOAT, start + at);
            sum += Float.isNaN(value) ? 0 : value;
        }
        return sum;
    }

    private static DoubleVector widened(MemorySegment floats, long at) {
        DoubleVector values = (DoubleVector) FloatVector.fromMemorySegment(NARROW, floats, at, ByteOrder.nativeOrder())
                .convertShape(VectorOperators.F2D, WIDE, 0);
        return DoubleVector.zero(WIDE).blend(values, values.eq(values));
    }
}

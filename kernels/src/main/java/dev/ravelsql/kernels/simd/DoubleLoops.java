package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.simd.Species.DOUBLES;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static dev.ravelsql.kernels.simd.Species.WIDTH;

import dev.ravelsql.kernels.Operation;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;

/** A loop for each operation and form. One loop that chose between them ran four times slower in a mixed workload. */
final class DoubleLoops {
    private DoubleLoops() {}

    static void apply(Operation operation, MemorySegment left, MemorySegment right, MemorySegment out, long bytes) {
        switch (operation) {
            case ADD -> add(left, right, out, bytes);
            case SUBTRACT -> subtract(left, right, out, bytes);
            case MULTIPLY -> multiply(left, right, out, bytes);
            case DIVIDE -> divide(left, right, out, bytes);
        }
    }

    static void apply(Operation operation, MemorySegment left, double right, MemorySegment out, long bytes) {
        switch (operation) {
            case ADD -> add(left, right, out, bytes);
            case SUBTRACT -> subtract(left, right, out, bytes);
            case MULTIPLY -> multiply(left, right, out, bytes);
            case DIVIDE -> divide(left, right, out, bytes);
        }
    }

    static void apply(Operation operation, double left, MemorySegment right, MemorySegment out, long bytes) {
        switch (operation) {
            case ADD -> add(right, left, out, bytes);
            case SUBTRACT -> subtract(left, right, out, bytes);
            case MULTIPLY -> multiply(right, left, out, bytes);
            case DIVIDE -> divide(left, right, out, bytes);
        }
    }

    private static void add(MemorySegment left, MemorySegment right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .add(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(right), at, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void add(MemorySegment left, double right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .add(right)
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void subtract(MemorySegment left, MemorySegment right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .sub(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(right), at, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void subtract(MemorySegment left, double right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .sub(right)
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void subtract(double left, MemorySegment right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.broadcast(DOUBLES, left)
                    .sub(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(right), at, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void multiply(MemorySegment left, MemorySegment right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .mul(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(right), at, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void multiply(MemorySegment left, double right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .mul(right)
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void divide(MemorySegment left, MemorySegment right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .div(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(right), at, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void divide(MemorySegment left, double right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(left), at, ORDER)
                    .div(right)
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }

    private static void divide(double left, MemorySegment right, MemorySegment out, long bytes) {
        for (long at = 0; at < bytes; at += WIDTH) {
            DoubleVector.broadcast(DOUBLES, left)
                    .div(DoubleVector.fromMemorySegment(DOUBLES, NATIVE.cast(right), at, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
    }
}

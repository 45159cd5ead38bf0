package dev.ravelsql.kernels.simd;

import static dev.ravelsql.kernels.simd.Species.BYTES;
import static dev.ravelsql.kernels.simd.Species.NATIVE;
import static dev.ravelsql.kernels.simd.Species.ORDER;
import static dev.ravelsql.kernels.simd.Species.WIDTH;
import static dev.ravelsql.kernels.simd.Species.table;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GE;

import dev.ravelsql.kernels.scalar.ScalarSelect;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.ByteVector;

/** Inherits {@code fill}, which C2 vectorizes by itself, and {@code gather}, which NEON can't. */
public final class SimdSelect extends ScalarSelect {
    private static final byte ZERO = 0;
    private static final byte UNKNOWN = 1;
    private static final int SIGN_SHIFT = Byte.SIZE - 1;

    /** For each lane width, the indexes that repeat each byte of a mask that many times. */
    private static final byte[][] SPREADS = new byte[Long.BYTES + 1][];

    static {
        for (int width : new int[] {1, Integer.BYTES, Long.BYTES}) {
            SPREADS[width] = table(WIDTH, i -> i / width);
        }
    }

    @Override
    public void and(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        int bound = BYTES.loopBound(n);
        for (long i = 0; i < bound; i += WIDTH) {
            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(left), i, ORDER)
                    .and(ByteVector.fromMemorySegment(BYTES, NATIVE.cast(right), i, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), i, ORDER);
        }
        and(left, right, out, bound, n);
    }

    @Override
    public void or(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        int bound = BYTES.loopBound(n);
        for (long i = 0; i < bound; i += WIDTH) {
            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(left), i, ORDER)
                    .or(ByteVector.fromMemorySegment(BYTES, NATIVE.cast(right), i, ORDER))
                    .intoMemorySegment(NATIVE.cast(out), i, ORDER);
        }
        or(left, right, out, bound, n);
    }

    @Override
    public void not(MemorySegment truths, MemorySegment out, int n) {
        int bound = BYTES.loopBound(n);
        for (long i = 0; i < bound; i += WIDTH) {
            ByteVector truth = ByteVector.fromMemorySegment(BYTES, NATIVE.cast(truths), i, ORDER);
            truth.not().blend(truth, truth.eq(UNKNOWN)).intoMemorySegment(NATIVE.cast(out), i, ORDER);
        }
        not(truths, out, bound, n);
    }

    @Override
    public void andNotSet(MemorySegment left, MemorySegment right, MemorySegment out, int n) {
        int bound = BYTES.loopBound(n);
        for (long i = 0; i < bound; i += WIDTH) {
            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(left), i, ORDER)
                    .and(ByteVector.fromMemorySegment(BYTES, NATIVE.cast(right), i, ORDER)
                            .not())
                    .lanewise(ASHR, SIGN_SHIFT)
                    .intoMemorySegment(NATIVE.cast(out), i, ORDER);
        }
        andNotSet(left, right, out, bound, n);
    }

    @Override
    public void normalize(MemorySegment mask, MemorySegment out, int n) {
        int bound = BYTES.loopBound(n);
        for (long i = 0; i < bound; i += WIDTH) {
            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(mask), i, ORDER)
                    .lanewise(ASHR, SIGN_SHIFT)
                    .intoMemorySegment(NATIVE.cast(out), i, ORDER);
        }
        normalize(mask, out, bound, n);
    }

    @Override
    public void unknownWhereInvalid(MemorySegment truths, MemorySegment validity, MemorySegment out, int n) {
        int bound = BYTES.loopBound(n);
        for (long i = 0; i < bound; i += WIDTH) {
            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(truths), i, ORDER)
                    .blend(
                            UNKNOWN,
                            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(validity), i, ORDER)
                                    .compare(GE, ZERO))
                    .intoMemorySegment(NATIVE.cast(out), i, ORDER);
        }
        unknownWhereInvalid(truths, validity, out, bound, n);
    }

    @Override
    public int countSet(MemorySegment mask, long offset, int n) {
        int bound = BYTES.loopBound(n);
        int count = 0;
        for (long i = 0; i < bound; i += WIDTH) {
            count += ByteVector.fromMemorySegment(BYTES, NATIVE.cast(mask), offset + i, ORDER)
                    .lt(ZERO)
                    .trueCount();
        }
        return count + super.countSet(mask, offset + bound, n - bound);
    }

    @Override
    public int firstSet(MemorySegment mask, long offset, int n) {
        int bound = BYTES.loopBound(n);
        int skipped = 0;
        while (skipped < bound
                && !ByteVector.fromMemorySegment(BYTES, NATIVE.cast(mask), offset + skipped, ORDER)
                        .lt(ZERO)
                        .anyTrue()) {
            skipped += WIDTH;
        }
        int found = super.firstSet(mask, offset + skipped, n - skipped);
        return found < 0 ? found : skipped + found;
    }

    @Override
    public int toIndexes(MemorySegment mask, MemorySegment indexes, int n) {
        int bound = BYTES.loopBound(n);
        int count = 0;
        for (int i = 0; i < bound; i += WIDTH) {
            for (long set = ByteVector.fromMemorySegment(BYTES, NATIVE.cast(mask), i, ORDER)
                            .lt(ZERO)
                            .toLong();
                    set != 0;
                    set &= set - 1) {
                indexes.setAtIndex(JAVA_INT_UNALIGNED, count++, i + Long.numberOfTrailingZeros(set));
            }
        }
        return appendIndexes(mask, indexes, count, bound, n);
    }

    @Override
    public void blend(
            int width, MemorySegment mask, MemorySegment whenSet, MemorySegment otherwise, MemorySegment out, int n) {
        int lanes = WIDTH / width;
        // Each step loads a whole vector of the mask, though it uses only the first lanes.
        int bound = Math.max(0, n - WIDTH + lanes) & -lanes;
        ByteVector spread = ByteVector.fromArray(BYTES, SPREADS[width], 0);
        int shift = Integer.numberOfTrailingZeros(width);
        for (long at = 0; at < (long) bound * width; at += WIDTH) {
            ByteVector truths = ByteVector.fromMemorySegment(BYTES, NATIVE.cast(mask), at >> shift, ORDER);
            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(otherwise), at, ORDER)
                    .blend(
                            ByteVector.fromMemorySegment(BYTES, NATIVE.cast(whenSet), at, ORDER),
                            spread.selectFrom(truths).lt(ZERO))
                    .intoMemorySegment(NATIVE.cast(out), at, ORDER);
        }
        blend(width, mask, whenSet, otherwise, out, bound, n);
    }
}

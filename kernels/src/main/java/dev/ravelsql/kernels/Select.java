package dev.ravelsql.kernels;

import java.lang.foreign.MemorySegment;

/** Three-valued logic, and moving lanes by masks and indexes. Except in a gather, the output may be an input itself. */
public interface Select {
    void and(MemorySegment left, MemorySegment right, MemorySegment out, int n);

    void or(MemorySegment left, MemorySegment right, MemorySegment out, int n);

    /** Exchanges true and false, and keeps unknown. */
    void not(MemorySegment truths, MemorySegment out, int n);

    /** True where {@code left} is set and {@code right} is not, and false elsewhere. */
    void andNotSet(MemorySegment left, MemorySegment right, MemorySegment out, int n);

    /** True where the mask is set, and false elsewhere. */
    void normalize(MemorySegment mask, MemorySegment out, int n);

    /** Copies truths, but writes unknown where {@code validity} is not set. */
    void unknownWhereInvalid(MemorySegment truths, MemorySegment validity, MemorySegment out, int n);

    int countSet(MemorySegment mask, long offset, int n);

    /** The first set lane, counted from {@code offset}, or -1 if none is. */
    int firstSet(MemorySegment mask, long offset, int n);

    /** Writes the numbers of the set lanes, ascending, as int32, and returns how many. Needs room for just those. */
    int toIndexes(MemorySegment mask, MemorySegment indexes, int n);

    /** Takes each lane, of 1, 4 or 8 bytes, from one of two inputs. */
    void blend(int width, MemorySegment mask, MemorySegment whenSet, MemorySegment otherwise, MemorySegment out, int n);

    /** Sets lanes of 4 or 8 bytes to the low bytes of {@code bits}. */
    void fill(int width, MemorySegment out, long offset, int n, long bits);

    /** {@code out[i] = values[indexes[i]]}, for int32 indexes and lanes of 1, 4, 8 or 16 bytes. */
    void gather(int width, MemorySegment values, MemorySegment indexes, MemorySegment out, int n);
}

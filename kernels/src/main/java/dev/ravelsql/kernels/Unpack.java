package dev.ravelsql.kernels;

import java.lang.foreign.MemorySegment;

/** Converts stored numbers to lanes. The output may be the input itself where both have the same width. */
public interface Unpack {
    /**
     * Widens integers to int64.
     *
     * @return false if a UINT64 is too large; its lane then holds the same bits, and so is negative
     */
    boolean toLong(StoredType type, MemorySegment in, MemorySegment out, int n);

    /** Converts to float32, then multiplies and adds in float32, rounding after each. */
    void toFloat(Packing packing, MemorySegment in, MemorySegment out, int n);

    /** Converts to float64, then multiplies and adds in float64, rounding after each. */
    void toDouble(Packing packing, MemorySegment in, MemorySegment out, int n);
}

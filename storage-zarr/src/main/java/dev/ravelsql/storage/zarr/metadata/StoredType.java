package dev.ravelsql.storage.zarr.metadata;

import java.time.temporal.ChronoUnit;

/** The type of an array's values as they are stored, before CF decoding. Byte order is the codecs' business. */
public sealed interface StoredType {
    /** The bytes that one value takes; 0 where that varies or is unknown. */
    int width();

    /** An integer of 1, 2, 4 or 8 bytes. */
    record Int(int width, boolean signed) implements StoredType {}

    /** An IEEE 754 number of 2, 4 or 8 bytes. */
    record Real(int width) implements StoredType {}

    /** One byte, which is 0 for false. */
    record Bool() implements StoredType {
        @Override
        public int width() {
            return 1;
        }
    }

    /** A string of bytes, padded at the end with zeros. */
    record FixedBytes(int width) implements StoredType {}

    /** A string of {@code width / 4} code points, padded at the end with zeros. */
    record FixedUtf32(int width) implements StoredType {}

    /** Strings of any length, as the array's codec lays them out. */
    record VariableText() implements StoredType {
        @Override
        public int width() {
            return 0;
        }
    }

    /**
     * NumPy's datetime64 or timedelta64: a count of {@code scale} units, in which the least int64 is "not a time".
     *
     * @param instant whether it counts from 1970-01-01, rather than being a duration
     */
    record Time(boolean instant, ChronoUnit unit, int scale) implements StoredType {
        @Override
        public int width() {
            return Long.BYTES;
        }
    }

    /** A type that Ravel can't read. */
    record Unsupported(String name) implements StoredType {
        @Override
        public int width() {
            return 0;
        }
    }
}

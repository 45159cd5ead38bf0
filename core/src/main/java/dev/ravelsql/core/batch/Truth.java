package dev.ravelsql.core.batch;

/**
 * Three-valued logic in one byte. The values are chosen so that SQL's AND and OR are the bitwise ones, and so that any
 * boolean vector is already a mask: a lane is set exactly when its byte is negative.
 */
public final class Truth {
    public static final byte FALSE = 0;
    public static final byte UNKNOWN = 1;
    public static final byte TRUE = -1;

    private Truth() {}

    public static byte of(boolean value) {
        return value ? TRUE : FALSE;
    }
}

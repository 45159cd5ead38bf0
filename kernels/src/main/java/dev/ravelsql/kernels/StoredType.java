package dev.ravelsql.kernels;

/** How a number is stored, in this machine's byte order. */
public enum StoredType {
    INT8(1),
    UINT8(1),
    INT16(2),
    UINT16(2),
    INT32(4),
    UINT32(4),
    INT64(8),
    UINT64(8),
    FLOAT16(2),
    FLOAT32(4),
    FLOAT64(8);

    private final int width;

    StoredType(int width) {
        this.width = width;
    }

    public int width() {
        return width;
    }

    public boolean isInteger() {
        return this != FLOAT16 && this != FLOAT32 && this != FLOAT64;
    }
}

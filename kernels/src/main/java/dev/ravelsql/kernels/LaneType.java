package dev.ravelsql.kernels;

/** The numbers that kernels compute with. A method that is for floats alone refuses LONG. */
public enum LaneType {
    FLOAT,
    DOUBLE,
    LONG;

    /** Tells FLOAT from DOUBLE, where only those two make sense. */
    public boolean isSinglePrecision() {
        if (this == LONG) {
            throw new IllegalArgumentException("this kernel is for FLOAT and DOUBLE lanes");
        }
        return this == FLOAT;
    }
}

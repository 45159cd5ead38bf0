package dev.ravelsql.kernels;

/** A comparison, as the truth it gives for each way that its left side can stand to its right. */
public enum Comparison {
    EQUAL(false, true, false),
    NOT_EQUAL(true, false, true),
    LESS(true, false, false),
    LESS_OR_EQUAL(true, true, false),
    GREATER(false, false, true),
    GREATER_OR_EQUAL(false, true, true);

    private final byte whenLess;
    private final byte whenEqual;
    private final byte whenGreater;

    Comparison(boolean less, boolean equal, boolean greater) {
        whenLess = (byte) (less ? -1 : 0);
        whenEqual = (byte) (equal ? -1 : 0);
        whenGreater = (byte) (greater ? -1 : 0);
    }

    public byte whenLess() {
        return whenLess;
    }

    public byte whenEqual() {
        return whenEqual;
    }

    public byte whenGreater() {
        return whenGreater;
    }

    /** The comparison that gives the same answer with its sides exchanged. */
    public Comparison flip() {
        return switch (this) {
            case EQUAL, NOT_EQUAL -> this;
            case LESS -> GREATER;
            case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
            case GREATER -> LESS;
            case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
        };
    }
}

package dev.ravelsql.core.type;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;

/** An exact number, held as a long that is the value times 10^scale. */
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 18;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new RavelException(
                    ErrorCode.INVALID_ARGUMENT,
                    "DECIMAL(%d,%d) is not a type: it has 1 to %d digits, and its scale is at most that number."
                            .formatted(precision, scale, MAX_PRECISION));
        }
    }

    @Override
    public Layout layout() {
        return Layout.LONG;
    }

    @Override
    public String toString() {
        return "DECIMAL(" + precision + "," + scale + ")";
    }
}

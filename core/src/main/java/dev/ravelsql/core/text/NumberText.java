package dev.ravelsql.core.text;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Decimals;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** Numbers as text. What it parses is stripped and in lower case. */
final class NumberText {
    private static final String DIGITS = "\\d++(?:_\\d++)*+";
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(?:D(?:\\.(?:D)?)?|\\.D)(?:e[+-]?\\d{1,9})?".replace("D", DIGITS));
    private static final Pattern RADIX = Pattern.compile("0x[0-9a-f]+|0b[01]+");

    private NumberText() {}

    /** The fewest digits that read back as the same FLOAT or DOUBLE. */
    static StringBuilder appendReal(StringBuilder text, double value, boolean single) {
        // Java and SQL agree wherever Java uses no exponent.
        if (value == 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7)) {
            return single ? text.append((float) value) : text.append(value);
        }
        return text.append(farFromOne(value, single));
    }

    static StringBuilder appendDecimal(StringBuilder text, long unscaled, int scale) {
        if (scale == 0) {
            return text.append(unscaled);
        }
        long unit = Math.powExact(10L, scale);
        text.append(unscaled < 0 ? "-" : "").append(Math.abs(unscaled / unit)).append('.');
        return pad(text, Math.abs(unscaled % unit), scale);
    }

    /** Appends a number that is not negative, with zeros before it up to a width. */
    static StringBuilder pad(StringBuilder text, long number, int width) {
        int digits = 1;
        for (long rest = number; rest >= 10; rest /= 10) {
            digits++;
        }
        return text.repeat('0', Math.max(0, width - digits)).append(number);
    }

    private static String farFromOne(double value, boolean single) {
        if (Double.isInfinite(value)) {
            return value > 0 ? "inf" : "-inf";
        }
        String java = single ? Float.toString((float) value) : Double.toString(value);
        BigDecimal number = new BigDecimal(java).stripTrailingZeros();
        if (number.precision() == 2) {
            // Java prints two digits even where one would do, as in 4.9E-324.
            BigDecimal shorter = number.round(new MathContext(1));
            number = (single ? shorter.floatValue() : shorter.doubleValue()) == value ? shorter : number;
        }
        int exponent = number.precision() - number.scale() - 1;
        if (exponent >= -4 && exponent < 16) {
            return number.toPlainString() + (number.scale() > 0 ? "" : ".0");
        }
        return number.scaleByPowerOfTen(-exponent).toPlainString()
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    static Optional<Value> parseReal(String text, boolean single) {
        return switch (text) {
            case "nan", "+nan", "-nan" -> Optional.of(Value.NULL);
            case "inf", "+inf", "infinity", "+infinity" -> Optional.of(Value.of(Double.POSITIVE_INFINITY));
            case "-inf", "-infinity" -> Optional.of(Value.of(Double.NEGATIVE_INFINITY));
            default ->
                plainNumber(text)
                        .map(plain -> single ? (double) Float.parseFloat(plain) : Double.parseDouble(plain))
                        .map(number -> Value.of(number.doubleValue()));
        };
    }

    static Optional<Value> parseExact(DataType type, String text) {
        Optional<BigDecimal> number =
                type instanceof IntegerType && RADIX.matcher(text).matches()
                        ? Optional.of(new BigDecimal(new BigInteger(text.substring(2), text.charAt(1) == 'x' ? 16 : 2)))
                        : plainNumber(text).map(BigDecimal::new);
        return number.map(exact -> Decimals.nearest(type, exact))
                .filter(OptionalLong::isPresent)
                .map(unscaled -> Value.of(unscaled.getAsLong()));
    }

    private static Optional<String> plainNumber(String text) {
        return NUMBER.matcher(text).matches() ? Optional.of(text.replace("_", "")) : Optional.empty();
    }
}

package dev.ravelsql.storage.zarr.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ravelsql.core.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Optional;

/** Reads an array's {@code fill_value}. */
final class FillValues {
    static final String INVALID = "a fill_value that is not of the array's type";

    private FillValues() {}

    /** Null is the type's zero, or "not a time", as zarr-python reads it. Empty if the type has no such value. */
    static Optional<Value> of(Document array, StoredType type, boolean binary) {
        JsonNode fill = array.get("fill_value");
        boolean none = fill.isNull() || fill.isMissingNode();
        try {
            return Optional.of(
                    switch (type) {
                        case StoredType.Int integer -> Value.of(none ? 0 : integer(fill, integer));
                        case StoredType.Real(int width) -> Value.of(none ? 0 : real(fill, width));
                        case StoredType.Time _ ->
                            Value.of(
                                    none || fill.asText().equals("NaT")
                                            ? Long.MIN_VALUE
                                            : integer(fill, new StoredType.Int(Long.BYTES, true)));
                        case StoredType.Bool _ -> Value.of(!none && truth(fill));
                        case StoredType.FixedBytes _, StoredType.FixedUtf32 _, StoredType.VariableText _ ->
                            Value.of(text(fill, binary));
                        case StoredType.Unsupported _ -> Value.NULL;
                    });
        } catch (IllegalArgumentException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    private static boolean truth(JsonNode fill) {
        return switch (fill.asText()) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new IllegalArgumentException();
        };
    }

    private static long integer(JsonNode fill, StoredType.Int type) {
        if (!fill.canConvertToExactIntegral()
                && !(fill.isTextual() && fill.asText().matches("-?\\d{1,20}"))) {
            throw new IllegalArgumentException();
        }
        BigInteger number = new BigDecimal(fill.asText()).toBigIntegerExact();
        int bits = Byte.SIZE * type.width();
        if (type.signed() ? number.bitLength() >= bits : number.bitLength() > bits || number.signum() < 0) {
            throw new IllegalArgumentException();
        }
        return number.longValue();
    }

    private static double real(JsonNode fill, int width) {
        if (fill.asText().startsWith("0x")) {
            long bits = Long.parseUnsignedLong(fill.asText().substring(2), 16);
            return switch (width) {
                case Short.BYTES -> Float.float16ToFloat((short) bits);
                case Float.BYTES -> Float.intBitsToFloat((int) bits);
                default -> Double.longBitsToDouble(bits);
            };
        }
        return fill.isNumber() ? fill.doubleValue() : Double.parseDouble(fill.asText());
    }

    /** zarr-python 2 gives string arrays the fill value 0, which stands for no string. */
    private static String text(JsonNode fill, boolean binary) {
        if (!fill.isTextual()) {
            return "";
        }
        String text = binary ? new String(Base64.getDecoder().decode(fill.asText()), UTF_8) : fill.asText();
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == 0) {
            end--;
        }
        return text.substring(0, end);
    }
}

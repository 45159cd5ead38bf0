package dev.ravelsql.storage.zarr.metadata;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How each version of Zarr spells a {@link StoredType}. */
final class TypeNames {
    private static final Pattern NUMPY = Pattern.compile("[<>|=]?([a-zA-Z])(\\d{1,8})(?:\\[(\\d{0,9})(\\w+)])?");
    private static final Pattern NUMBER = Pattern.compile("(int|uint|float)(8|16|32|64)");
    private static final Map<String, ChronoUnit> TIME_UNITS = Map.ofEntries(
            Map.entry("Y", ChronoUnit.YEARS),
            Map.entry("M", ChronoUnit.MONTHS),
            Map.entry("W", ChronoUnit.WEEKS),
            Map.entry("D", ChronoUnit.DAYS),
            Map.entry("h", ChronoUnit.HOURS),
            Map.entry("m", ChronoUnit.MINUTES),
            Map.entry("s", ChronoUnit.SECONDS),
            Map.entry("ms", ChronoUnit.MILLIS),
            Map.entry("us", ChronoUnit.MICROS),
            Map.entry("μs", ChronoUnit.MICROS),
            Map.entry("ns", ChronoUnit.NANOS));

    private TypeNames() {}

    /** A NumPy type string, such as {@code <f4}; a structured type is a list. */
    static StoredType ofV2(JsonNode dtype) {
        String name = dtype.isTextual() ? dtype.asText() : dtype.toString();
        if (name.equals("|O")) {
            return new StoredType.VariableText();
        }
        Matcher parts = NUMPY.matcher(name);
        if (!parts.matches()) {
            return new StoredType.Unsupported(name);
        }
        char kind = parts.group(1).charAt(0);
        int size = Integer.parseInt(parts.group(2));
        if (parts.group(4) != null) {
            int scale = parts.group(3).isEmpty() ? 1 : Integer.parseInt(parts.group(3));
            return size == 8 && (kind == 'M' || kind == 'm')
                    ? time(name, kind == 'M', parts.group(4), scale)
                    : new StoredType.Unsupported(name);
        }
        return sized(name, kind, kind == 'U' ? 4 * size : size);
    }

    static StoredType ofV3(JsonNode dataType) {
        CodecSpec type = CodecSpec.of(dataType);
        String name = type.name();
        JsonNode configuration = type.configuration();
        Matcher number = NUMBER.matcher(name);
        if (number.matches()) {
            return sized(name, name.charAt(0), Integer.parseInt(number.group(2)) / Byte.SIZE);
        }
        return switch (name) {
            case "bool" -> new StoredType.Bool();
            case "string", "bytes", "variable_length_bytes" -> new StoredType.VariableText();
            case "null_terminated_bytes" -> sized(name, 'S', positive(configuration.path("length_bytes")));
            case "fixed_length_utf32" -> sized(name, 'U', positive(configuration.path("length_bytes")));
            case "numpy.datetime64", "numpy.timedelta64" ->
                time(
                        name,
                        name.equals("numpy.datetime64"),
                        configuration.path("unit").asText(),
                        positive(configuration.path("scale_factor")));
            default -> new StoredType.Unsupported(name);
        };
    }

    private static int positive(JsonNode number) {
        return number.isInt() ? Math.max(0, number.intValue()) : 0;
    }

    private static StoredType sized(String name, char kind, int width) {
        boolean machineWord = width == 1 || width == 2 || width == 4 || width == 8;
        StoredType type = switch (kind) {
            case 'b' -> width == 1 ? new StoredType.Bool() : null;
            case 'i', 'u' -> machineWord ? new StoredType.Int(width, kind == 'i') : null;
            case 'f' -> machineWord && width > 1 ? new StoredType.Real(width) : null;
            case 'S' -> width > 0 ? new StoredType.FixedBytes(width) : null;
            case 'U' -> width > 0 && width % 4 == 0 ? new StoredType.FixedUtf32(width) : null;
            default -> null;
        };
        return type == null ? new StoredType.Unsupported(name) : type;
    }

    private static StoredType time(String name, boolean instant, String unit, int scale) {
        ChronoUnit known = TIME_UNITS.get(unit);
        return known == null || scale < 1
                ? new StoredType.Unsupported(name + " in units of " + scale + " " + unit)
                : new StoredType.Time(instant, known, scale);
    }
}

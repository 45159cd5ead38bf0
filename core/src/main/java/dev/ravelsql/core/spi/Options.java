package dev.ravelsql.core.spi;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.RavelException;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The options of ATTACH or of a table function. Names match in any letter case; values may be secret. */
public final class Options {
    public static final Options NONE = new Options(Map.of());

    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public Options(Map<String, String> values) {
        this.values.putAll(values);
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public boolean isSet(String flag) {
        return switch (get(flag).orElse("false").toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new RavelException(ErrorCode.INVALID_ARGUMENT, "Option " + flag + " takes true or false.");
        };
    }

    public boolean hasOnly(Collection<String> known) {
        return values.keySet().stream().allMatch(name -> known.stream().anyMatch(name::equalsIgnoreCase));
    }

    public void requireOnly(Collection<String> known) {
        for (String name : values.keySet()) {
            if (known.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new RavelException(
                        ErrorCode.UNKNOWN_NAME, "There is no option " + name + "." + Names.suggestion(name, known));
            }
        }
    }

    @Override
    public String toString() {
        return "Options" + values.keySet();
    }
}

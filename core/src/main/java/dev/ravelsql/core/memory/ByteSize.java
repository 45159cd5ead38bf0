package dev.ravelsql.core.memory;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes as people write them. As in DuckDB, a KB is 1000 bytes and a KiB is 1024. */
public final class ByteSize {
    private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([kmgtp])(i?)b?|b|bytes?)?");
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB", "EB");

    private ByteSize() {}

    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
        if (!size.matches()) {
            throw new RavelException(
                    ErrorCode.INVALID_ARGUMENT, "'" + text + "' is not a size. Write one like '512MB' or '4GiB'.");
        }
        int power = size.group(2) == null ? 0 : "kmgtp".indexOf(size.group(2)) + 1;
        return (long) (Double.parseDouble(size.group(1)) * Math.pow("i".equals(size.group(3)) ? 1024 : 1000, power));
    }

    public static String format(long bytes) {
        return format((double) bytes);
    }

    /** For totals that may not fit a long. */
    public static String format(double bytes) {
        if (bytes < 1000) {
            return (long) bytes + " B";
        }
        int power = Math.min((int) (Math.log10(bytes) / 3), UNITS.size());
        return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, power), UNITS.get(power - 1));
    }
}

package dev.ravelsql.exec.function;

import dev.ravelsql.core.function.Signature;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import java.math.BigDecimal;
import java.util.List;

/** Where Ravel differs from DuckDB on purpose. */
final class Departures {
    private Departures() {}

    static boolean sameType(Signature ours, String theirs) {
        return ours.result().toString().equals(theirs)
                || isWide(theirs)
                || (ours.parameters().size() == 1
                        && ours.name().equals("-")
                        && isUnsigned(ours.parameters().getFirst()))
                || isDecimalRemainder(ours, theirs);
    }

    /** There is no NaN. The oracle reports a failure as NULL, so {@link SemanticsTest} checks which is which. */
    static boolean sameValue(DataType type, String ours, String theirs) {
        if (theirs.equals("NULL") || (type.isFloatingPoint() && theirs.endsWith("nan"))) {
            return ours.equals("NULL") || ours.startsWith("!");
        }
        return ours.equals(theirs)
                || (type.isFloatingPoint() && isClose(ours, theirs, type == Primitive.FLOAT ? 2e-7 : 1e-15));
    }

    static boolean excuse(Signature call, List<String> inputs, String ours, DuckDb.Row theirs) {
        // There is no HUGEINT, and a DECIMAL has at most 18 digits.
        if (isWide(theirs.type()) || isDecimalRemainder(call, theirs.type())) {
            return ours.startsWith("!") || isClose(ours, theirs.text(), 0);
        }
        String first = inputs.getFirst();
        return switch (call.name()) {
            // There are no infinite times, a DATE's text must be valid to its end, and an offset moves a time to UTC.
            case "cast" -> call.result().isTime() && first.matches("inf|-Infinity|.* 25:00:00|.*\\+02:30");
            // The least integer modulo -1 is 0, not an overflow.
            case "%" -> inputs.get(1).equals("-1") && ours.equals("0");
            // FLOAT against DOUBLE compares as FLOAT.
            case "=", "<" -> call.parameters().containsAll(List.of(Primitive.FLOAT, Primitive.DOUBLE));
            // Negating an unsigned integer gives a negative one, where DuckDB wraps around.
            case "-" ->
                inputs.size() == 1
                        && isUnsigned(call.parameters().getFirst())
                        && (ours.equals("-" + first) || ours.startsWith("!"));
            // The least count of months stands for NULL.
            case "to_months" -> first.equals("-2147483648");
            // DuckDB's answers here look like faults: 0 for infinity, wrapping, the wrong sign, and miscounts before
            // year 1.
            case "round", "trunc" ->
                first.endsWith("inf") ? ours.equals(first) : first.matches("-?(3276|922337203685477580)[678]");
            case "atanh" -> ours.equals("-inf");
            case "date_diff" -> first.equals("quarter") && inputs.toString().contains("(BC)");
            case "strftime" -> inputs.get(1).equals("<%G>") && first.contains("(BC)");
            default -> false;
        };
    }

    /** DuckDB turns to DOUBLE for the remainder by a literal past BIGINT. */
    private static boolean isDecimalRemainder(Signature ours, String theirs) {
        return ours.name().equals("%") && ours.result() instanceof DecimalType && theirs.equals("DOUBLE");
    }

    private static boolean isUnsigned(DataType type) {
        return type instanceof IntegerType integer && !integer.signed();
    }

    private static boolean isWide(String type) {
        return type.endsWith("HUGEINT") || type.matches("DECIMAL\\((19|[23]\\d),.*");
    }

    private static boolean isClose(String ours, String theirs, double tolerance) {
        if (!ours.matches("-?\\d.*") || !theirs.matches("-?\\d.*")) {
            return false;
        }
        BigDecimal expected = new BigDecimal(theirs);
        return new BigDecimal(ours)
                        .subtract(expected)
                        .abs()
                        .compareTo(expected.abs().multiply(BigDecimal.valueOf(tolerance)))
                <= 0;
    }
}

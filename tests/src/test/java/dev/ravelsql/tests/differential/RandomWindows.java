package dev.ravelsql.tests.differential;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes windows and ASOF joins over the table of {@link RandomWindowTest}, each with one right answer. */
final class RandomWindows {
    private final Dice dice;
    private final List<String> axes;
    private final boolean coordinatesTie;
    private final boolean big;

    RandomWindows(Dice dice, List<String> axes, boolean coordinatesTie, boolean big) {
        this.dice = dice;
        this.axes = axes;
        this.coordinatesTie = coordinatesTie;
        this.big = big;
    }

    Case window() {
        String calls = switch (dice.between(0, 5)) {
            case 0 -> whole();
            case 1, 2 -> anyOrder();
            default -> alongAnAxis();
        };
        String where = dice.pick(
                "",
                "",
                "",
                "",
                "WHERE v > 0",
                "WHERE t > 2",
                "WHERE x + y < 7",
                "WHERE t NOT IN (3, 4, 7)",
                "WHERE n > 9");
        String rows = "SELECT id, t, y, x, label, 2 * v + x AS twice, %s FROM g %s".formatted(calls, where);
        String sql = switch (dice.between(0, 5)) {
            case 0 -> "SELECT * FROM (%s) WHERE %s < 4 ORDER BY id".formatted(rows, dice.pick(axes));
            case 1 ->
                "SELECT %1$s, count(w0), min(w0), max(w0) FROM (%2$s) GROUP BY 1 ORDER BY 1"
                        .formatted(dice.pick(axes), rows);
            default -> rows + " ORDER BY id";
        };
        return new Case(sql, sql);
    }

    private String whole() {
        String partition = dice.pick(
                "", "PARTITION BY y, x", "PARTITION BY floor(t / 3), x", "PARTITION BY label", "PARTITION BY n");
        return calls(() -> aggregate(true) + " OVER (" + partition + ")");
    }

    private String alongAnAxis() {
        List<String> shuffled = dice.shuffled(axes);
        String along = dice.oneIn(2) ? "t" : shuffled.getFirst();
        String partition = shuffled.stream().filter(axis -> !axis.equals(along)).collect(Collectors.joining(", "));
        String keys = "PARTITION BY " + partition + " ORDER BY " + along + direction();
        boolean general = dice.oneIn(4);
        return coordinatesTie && dice.oneIn(2)
                ? calls(() -> byRow(keys + ", id", general))
                : calls(() -> coordinatesTie || dice.oneIn(4) ? byValue(keys, general) : byRow(keys, general));
    }

    private String anyOrder() {
        String keys =
                dice.pick("", "PARTITION BY n ", "PARTITION BY s, y ", "PARTITION BY v, t ", "PARTITION BY id // 2 ")
                        + "ORDER BY " + dice.pick("v", "n", "t", "nullif(n, 1)") + direction();
        return calls(() -> dice.oneIn(2) ? byValue(keys, true) : byRow(keys + dice.pick(", id", ", s DESC, id"), true));
    }

    private String calls(Supplier<String> call) {
        return IntStream.range(0, dice.between(1, 3))
                .mapToObj(i -> call.get() + " AS w" + i)
                .collect(Collectors.joining(", "));
    }

    private String direction() {
        return dice.pick("", "", " DESC", " NULLS FIRST", " DESC NULLS FIRST");
    }

    /** A call whose answer is the same for rows that tie. */
    private String byValue(String keys, boolean general) {
        return dice.oneIn(4)
                ? dice.pick("rank", "dense_rank", "percent_rank", "cume_dist") + "() OVER (" + keys + ")"
                : "%s OVER (%s %s)".formatted(aggregate(general), keys, dice.oneIn(3) ? "" : frame("RANGE"));
    }

    /** A call that needs the keys to tell all rows apart. */
    private String byRow(String keys, boolean general) {
        String value = dice.pick("v", "s", "n", "nullif(n, 2)", "v > 0", "t");
        String nulls = general && dice.oneIn(2) ? " IGNORE NULLS" : "";
        String shift = dice.pick("lag", "lead");
        String framed = " OVER (" + keys + " " + frame("ROWS") + ")";
        String plain = " OVER (" + keys + ")";
        return switch (dice.between(general ? 0 : 3, 9)) {
            case 0 -> dice.pick("first_value(", "last_value(") + value + nulls + ")" + framed;
            case 1 -> "nth_value(%s, %d%s)".formatted(value, dice.between(1, 3), nulls) + framed;
            case 2 -> dice.pick("ntile(3)", "ntile(50)", shift + "(v, n, 7)") + plain;
            case 3 -> "row_number()" + plain;
            case 4 -> "%s(%s%s)".formatted(shift, value, nulls) + plain;
            case 5 -> "%s(%s, %d, %s)".formatted(shift, value, dice.between(-2, 5), value) + plain;
            default -> aggregate(general) + framed;
        };
    }

    private String aggregate(boolean general) {
        String call = general && dice.oneIn(2)
                ? dice.pick(
                        "count(DISTINCT v)",
                        "sum(DISTINCT n)",
                        "max(DISTINCT s)",
                        "count(DISTINCT id // 3)",
                        "median(v)",
                        "quantile_cont(id % 97, 0.25)",
                        "quantile_disc(n, 0.5)",
                        "median(DISTINCT n)")
                : dice.pick(
                        "count(*)",
                        "count(v)",
                        "sum(v)",
                        "avg(v)",
                        "sum(n)",
                        "avg(x)",
                        "min(v)",
                        "max(n)",
                        "max(s)",
                        "var_pop(v)",
                        "covar_pop(v, n)",
                        "arg_max(s, id)");
        return dice.oneIn(5) ? call + " FILTER (WHERE " + dice.pick("n > 0", "v < 2", "y > 1") + ")" : call;
    }

    private String frame(String unit) {
        int start = dice.between(-5, 2);
        int end = start + dice.between(0, 6);
        int scale = big && dice.oneIn(3) ? 1500 : 1;
        return "%s BETWEEN %s AND %s"
                .formatted(
                        unit,
                        dice.oneIn(4) ? "UNBOUNDED PRECEDING" : bound(start * scale),
                        dice.oneIn(6) ? "UNBOUNDED FOLLOWING" : bound(end * scale));
    }

    private static String bound(int offset) {
        return offset == 0 ? "CURRENT ROW" : Math.abs(offset) + (offset < 0 ? " PRECEDING" : " FOLLOWING");
    }

    /** A query, and one that says the same in a way that DuckDB can be trusted with. */
    record Case(String sql, String reference) {}

    /**
     * The right side is grouped, so that no two of its rows are equally near. The reference spells the join out, as
     * DuckDB's own ASOF can match a NULL with a NULL.
     */
    Case asOfJoin() {
        String key = dice.pick("s", "nullif(n, 0)", "y", "1");
        String inequality = dice.pick(">=", ">", "<=", "<");
        String kind = dice.pick("", "LEFT");
        String join = """
                SELECT a.id, b.near, b.word FROM (SELECT id, %1$s AS k, %2$s AS near FROM g) a
                @ JOIN (SELECT %1$s AS k, %2$s AS near, max(s) AS word FROM g WHERE id %% 7 < %3$d GROUP BY k, near) b
                ON %4$s a.near %5$s b.near""".formatted(
                        key,
                        dice.pick("v", "t", "s", "id % 50"),
                        dice.between(0, 4),
                        key.equals("1") ? "" : "a.k = b.k AND",
                        inequality);
        String nearest = " QUALIFY row_number() OVER (PARTITION BY a.id ORDER BY b.near "
                + (inequality.startsWith(">") ? "DESC" : "") + ") = 1";
        String outer = "SELECT * FROM (%s) " + dice.pick("", "WHERE id > 5", "WHERE word > 'b'") + " ORDER BY id";
        return new Case(
                outer.formatted(join.replace("@", "ASOF " + kind)), outer.formatted(join.replace("@", kind) + nearest));
    }
}

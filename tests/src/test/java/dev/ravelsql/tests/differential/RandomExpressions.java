package dev.ravelsql.tests.differential;

import dev.ravelsql.tests.differential.Scope.Column;
import dev.ravelsql.tests.differential.Scope.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Makes well-typed expressions that never fail and have one exact value. Each is a template, whose holes such as
 * {@code {REAL}} take an expression of that kind, and {@code {real}} a column or a literal.
 */
final class RandomExpressions {
    private static final Pattern HOLE = Pattern.compile("\\{(\\w+)}");
    private static final Pattern CHOICE = Pattern.compile("\\[([^]]+)]");

    private static final List<String> OF_ANY_KIND = List.of(
            "CASE WHEN {BOOLEAN} THEN {SAME} ELSE {SAME} END",
            "CASE WHEN {BOOLEAN} THEN {SAME} WHEN {BOOLEAN} THEN {SAME} END",
            "CASE {integer} WHEN 1 THEN {SAME} WHEN 2 THEN NULL ELSE {SAME} END",
            "[COALESCE;NULLIF;LEAST;GREATEST]({SAME}, {SAME})");

    private static final Map<Kind, List<String>> TEMPLATES = Map.of(
            Kind.INTEGER,
            List.of(
                    "({INTEGER} [+;-] {INTEGER})",
                    "({INTEGER} * [2;3;-1])",
                    "({INTEGER} [%;//] [2;3;7])",
                    "({INTEGER} % NULLIF({integer}, 0))",
                    "[ABS;-]({INTEGER})",
                    "CAST([FLOOR;CEIL]({real}) AS INTEGER)",
                    "CAST({BOOLEAN} AS INTEGER)",
                    "length({TEXT})",
                    "date_part('[year;month;day;hour;dow;doy;quarter]', {TIME})"),
            Kind.REAL,
            List.of(
                    "({REAL} [+;-] {REAL})",
                    "({REAL} [+;-] [1;0.5;2.25])",
                    "({real} * [2;0.5;-1])",
                    "({REAL} / [2;4])",
                    "({integer} / [2;4])",
                    "[ABS;FLOOR;CEIL;ROUND;-]({REAL})",
                    "CAST({INTEGER} AS DOUBLE)",
                    "{real}::DOUBLE"),
            Kind.TEXT,
            List.of(
                    "[upper;lower]({TEXT})",
                    "({TEXT} || {text})",
                    "substr({TEXT}, [1;2], [1;3])",
                    "CAST({INTEGER} AS VARCHAR)",
                    "strftime({TIME}, '[%Y-%m;%H;%d %b]')"),
            Kind.TIME,
            List.of(
                    "({TIME} [+;-] INTERVAL [1;5;30] [HOUR;DAY;MONTH])",
                    "CAST(date_trunc('[hour;day;week;month;year]', {TIME}) AS TIMESTAMP)"),
            Kind.BOOLEAN,
            List.of(
                    "({BOOLEAN} AND {BOOLEAN})",
                    "({BOOLEAN} OR {BOOLEAN})",
                    "({BOOLEAN} OR {BOOLEAN})",
                    "(NOT {BOOLEAN})",
                    "({BOOLEAN} IS [;NOT ][TRUE;FALSE;NULL])",
                    "({INTEGER} [=;<>;<;>=] {INTEGER})",
                    "({REAL} [=;<>;<=;>] {REAL})",
                    "({REAL} [<;>=] {INTEGER})",
                    "({TIME} [=;<;>=] {TIME})",
                    "({TEXT} [=;<>;<] {TEXT})",
                    "({REAL} IS [;NOT ]DISTINCT FROM {REAL})",
                    "({INTEGER} [;NOT ]IN (0, 1, [2;6;NULL]))",
                    "({TEXT} [;NOT ][LIKE;ILIKE] '[%h;b%;o_k;%a%]')"));

    private final Dice dice;
    private final Scope scope;

    RandomExpressions(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
    }

    /** A column as it is, or an expression of one's kind. */
    String any(int depth) {
        Column column = dice.pick(scope.columns());
        return dice.oneIn(2)
                ? column.sql()
                : of(dice.oneIn(3) ? dice.pick(List.of(Kind.values())) : column.kind(), depth);
    }

    String of(Kind kind, int depth) {
        if (depth == 0 || dice.oneIn(4)) {
            return leaf(kind);
        }
        List<String> usable =
                TEMPLATES.get(kind).stream().filter(this::hasColumnsFor).toList();
        boolean general = usable.isEmpty() || dice.oneIn(5);
        return fill(general ? dice.pick(OF_ANY_KIND).replace("SAME", kind.name()) : dice.pick(usable), depth - 1);
    }

    /** Without this check, most expressions would be constants. */
    private boolean hasColumnsFor(String template) {
        return HOLE.matcher(template)
                .results()
                .map(hole -> kindOf(hole.group(1)))
                .allMatch(kind -> kind == Kind.BOOLEAN || !scope.columnsOf(kind).isEmpty());
    }

    private static Kind kindOf(String hole) {
        return Kind.valueOf(hole.toUpperCase(Locale.ROOT));
    }

    /** Makes each {@code [a;b]} one of its choices, and fills the holes. */
    String fill(String template, int depth) {
        String chosen = CHOICE.matcher(template)
                .replaceAll(choice -> dice.pick(choice.group(1).split(";", -1)));
        return HOLE.matcher(chosen).replaceAll(hole -> {
            Kind kind = kindOf(hole.group(1));
            return of(kind, hole.group(1).equals(kind.name()) ? depth : 0);
        });
    }

    private String leaf(Kind kind) {
        if (kind == Kind.BOOLEAN) {
            return test(dice.pick(scope.columns()));
        }
        List<Column> columns = scope.columnsOf(kind);
        if (!columns.isEmpty() && !dice.oneIn(6)) {
            Column column = dice.pick(columns);
            boolean mayOverflow = kind == Kind.INTEGER
                    && !column.type().equals("INTEGER")
                    && !column.type().equals("BIGINT");
            return mayOverflow ? column.sql() + "::INTEGER" : column.sql();
        }
        return fill(
                switch (kind) {
                    case INTEGER -> "([-3;0;1;2;7] + 1)";
                    case REAL -> "CAST([-2.5;0;0.25;3] AS [FLOAT;DOUBLE])";
                    case TEXT -> "lower('[ash;ELM;]')";
                    case TIME -> "TIMESTAMP '[2019-12-31 18:00:00;2020-01-31;2020-02-29 06:00:00]'";
                    case BOOLEAN -> throw new AssertionError(kind);
                },
                0);
    }

    /** Compares a bare column with values that it holds: the predicates that an engine is keenest to push down. */
    private String test(Column column) {
        String template = dice.pick(
                "%1$s [=;<>;<;<=;>;>=] %3$s",
                "%1$s [<;<=;>;>=] %3$s",
                "%3$s [=;<;<=;>;>=] %1$s",
                "%1$s [;;NOT ]BETWEEN %2$s AND %4$s",
                "%1$s [;;NOT ]IN (%2$s, %3$s, %4$s)",
                "%1$s IS [;NOT ;NOT ]NULL",
                switch (column.kind()) {
                    case BOOLEAN -> "%1$s";
                    case INTEGER -> "%1$s [=;<;>=] [2.5;-1;1000]";
                    case REAL -> "%1$s [<;>=] [0;2;0.1]";
                    case TEXT -> "%1$s > 'b'";
                    case TIME -> "%1$s [<;>=] '2020-01-02'";
                });
        List<String> literals = dice
                .some(3, 3, () -> dice.between(0, column.literals().size() - 1))
                .stream()
                .sorted()
                .map(column.literals()::get)
                .toList();
        return "(" + fill(template, 0).formatted(column.sql(), literals.get(0), literals.get(1), literals.get(2)) + ")";
    }
}

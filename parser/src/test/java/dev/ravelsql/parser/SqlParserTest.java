package dev.ravelsql.parser;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.tree.Expression;
import dev.ravelsql.parser.tree.SelectBlock;
import dev.ravelsql.parser.tree.Statement;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlParserTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            1 + 2 * 3 - 4 -> (- (+ 1 (* 2 3)) 4)
            -a ^ 2 -> (^ (- a) 2)
            a || b + 1 -> (|| a (+ b 1))
            NOT a = b OR c AND d AND e -> (or (not (= a b)) (and c d e))
            a = b IS NULL -> (is null (= a b))
            a == b IN (1, 2) -> (= a (in b 1 2))
            a NOT BETWEEN 1 AND 2 AND b -> (and (not (between a 1 2)) b)
            a IS NOT DISTINCT FROM b + 1 -> (not (is distinct from a (+ b 1)))
            a NOT ILIKE b ESCAPE c -> (not (ilike a b c))
            EXTRACT(Year FROM time) -> (date_part 'year' time)
            POSITION(a IN b) -> (strpos b a)
            TRIM(LEADING a FROM b) -> (ltrim b a)
            a AT TIME ZONE b + 1 -> (+ (timezone b a) 1)
            percentile_cont(0.1) WITHIN GROUP (ORDER BY a DESC) -> (quantile_cont a (- 1 0.1))
            SUBSTRING(a FOR 2) -> (substring a 1 2)
            'it''s' || "a""b" -> (|| 'it's' a"b)
            1_000 /* a /* nested */ comment */ + .5e-3 -> (+ 1000 .5e-3)
            """)
    void expressionHasItsShape(String sql, String shape) {
        assertThat(shape(item(sql))).isEqualTo(shape);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "time",
                "level",
                "month",
                "day",
                "year",
                "date",
                "value",
                "first",
                "interval",
                "position",
                "range",
                "rows",
                "values",
                "index",
                "key",
                "name",
                "at"
            })
    void keywordIsAName(String name) {
        assertThat(shape(item(name + " + t." + name + " " + name + " FROM t"))).isEqualTo("(+ %s t.%s)", name, name);
    }

    @Test
    void parametersAreNumberedInTextOrder() {
        assertThat(shape(item("POSITION(? IN ?)"))).isEqualTo("(strpos $1 $0)");
        assertThat(((Statement.Select) SqlParser.parse("SELECT $3, $1, $1;")).parameterCount())
                .isEqualTo(3);
    }

    @Test
    void attachHasTablesAndOptions() {
        var attach = (Statement.Attach)
                SqlParser.parse("ATTACH 'x' AS e (TABLES (s (time, lat), z ()), GROUP 'a/b', READ_ONLY, retries 3)");
        assertThat(attach.tables())
                .extracting(table -> table.dimensions().size())
                .containsExactly(2, 0);
        assertThat(attach.options())
                .extracting(option -> option.name().text() + "=" + option.value())
                .containsExactly("GROUP=a/b", "READ_ONLY=true", "retries=3");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", quoteCharacter = '`', textBlock = """
            SELEC 1 -> column 1: Did not expect "SELEC". Did you mean SELECT?
            SELECT a FORM t -> column 10: Did not expect "FORM". Did you mean FROM?
            SELECT a FROM t WERE a > 1 -> column 17: Did not expect "WERE". Did you mean WHERE?
            SELECT a FROM t GROUP a -> column 23: Expected BY, but found "a".
            SELECT 1 + -> column 11: Expected an expression, but found the end of the statement.
            SELECT (1 -> column 10: Expected an operator, "," or ")", but found the end of the statement.
            SELECT (a b -> column 11: Expected an operator, "," or ")", but found "b".
            SELECT 2m_temperature -> column 8: A name that starts with a digit needs double quotes: "2m_temperature".
            SELECT t.10m_u -> column 9: A name that starts with a digit needs double quotes: "10m_u".
            SELECT 'a -> column 8: This string has no closing quote.
            SELECT 1 /* /* */ -> column 10: This comment has no closing */.
            SELECT 1 < a < 3 -> column 14: Comparisons can't be chained.
            SELECT ?, $1 -> column 11: A statement can use ? or $1, but not both.
            SELECT (1 LIMIT 1) -> column 11: LIMIT can follow only a query.
            FROM a LEFT JION b ON x -> column 13: Did not expect "JION". Did you mean JOIN?
            CREATE VIEW v AS SELECT ? -> column 1: A view can't have parameters.
            SELECT 1; SELECT 2 -> column 11: Only one statement
            FROM a JOIN b -> column 14: Expected a name, "(", ".", AS, ON or USING
            SELECT end FROM t -> column 8: Expected an expression, "*", ALL or DISTINCT, but found END. To use that
            DELETE FROM t -> column 1: DELETE is not supported. Write CREATE OR REPLACE TABLE
            pivot t ON a -> column 1: PIVOT is not supported.
            FROM t USING SAMPLE 10 -> column 14: SAMPLE is not supported.
            SELECT quantile_cont(x, [0.1, 0.9]) -> column 25: A list or a subscript is not supported.
            SELECT a SIMILAR TO 'b' -> column 10: SIMILAR is not supported.
            SELECT sample + FROM t -> column 17: Expected an expression
            """)
    void errorSaysWhereAndWhy(String sql, String message) {
        assertThatThrownBy(() -> SqlParser.parse(sql)).hasMessageStartingWith("line 1, " + message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ATTACH 'x' 'hunter2'", "ATTACH 'x' (KEY 'a'hunter2'')", "ATTACH 'x' (KEY 1hunter2)",
                "ATTACH \"http://hunter2\"", "FROM 'x' 'hunter2'", "FROM 'hunter2"
            })
    void errorKeepsSecrets(String sql) {
        assertThatThrownBy(() -> SqlParser.parse(sql))
                .isInstanceOf(RavelException.class)
                .hasMessageNotContaining("hunter2");
    }

    static Stream<IntFunction<String>> nestings() {
        return Stream.of(
                n -> "SELECT " + "(".repeat(n) + "1" + ")".repeat(n),
                n -> "SELECT " + "f(".repeat(n) + "1" + ")".repeat(n),
                n -> "SELECT 1" + "+1".repeat(n),
                n -> "SELECT 1" + "::int".repeat(n),
                n -> "SELECT 1" + " IS NULL".repeat(n),
                n -> "SELECT " + "NOT ".repeat(n) + "a",
                n -> "SELECT " + "- ".repeat(n) + "a",
                n -> "SELECT " + "CASE WHEN ".repeat(n) + "a" + " THEN 1 END".repeat(n),
                n -> "SELECT " + "f() OVER (ORDER BY ".repeat(n) + "a" + ")".repeat(n),
                n -> "SELECT " + "(SELECT ".repeat(n / 2) + "a" + ")".repeat(n / 2),
                n -> "(".repeat(n) + "FROM t" + ")".repeat(n),
                n -> "FROM " + "(a NATURAL JOIN ".repeat(n) + "b" + ")".repeat(n),
                n -> "WITH t AS (".repeat(n) + "FROM t" + ") FROM t".repeat(n),
                n -> "FROM t GROUP BY " + "GROUPING SETS (".repeat(n) + "a" + ")".repeat(n),
                n -> "FROM (".repeat(n) + "FROM t" + ")".repeat(n));
    }

    @ParameterizedTest
    @MethodSource("nestings")
    void depthIsLimited(IntFunction<String> nested) {
        assertThat(SqlParser.parse(nested.apply(SqlParser.MAX_DEPTH - 2))).isInstanceOf(Statement.Select.class);
        for (int depth : new int[] {SqlParser.MAX_DEPTH + 1, 40_000, SqlParser.MAX_LENGTH}) {
            assertThatThrownBy(() -> SqlParser.parse(nested.apply(depth)))
                    .isInstanceOfSatisfying(
                            RavelException.class,
                            error -> assertThat(error.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
        }
    }

    @Test
    void listsHaveNoDepth() {
        assertThat(((Expression.Logical) item("a=1" + " OR a=1".repeat(50_000))).terms())
                .hasSize(50_001);
        assertThat(((Expression.Operator) item("a IN (1" + ",1".repeat(50_000) + ")")).operands())
                .hasSize(50_002);
    }

    private static Expression item(String sql) {
        var block = (SelectBlock)
                ((Statement.Select) SqlParser.parse("SELECT " + sql)).query().body();
        return ((SelectBlock.Single) block.items().getFirst()).expression();
    }

    private static String shape(Expression expression) {
        return switch (expression) {
            case Expression.Name name -> String.join(".", name.name().texts());
            case Expression.NumberLiteral number -> number.text();
            case Expression.StringLiteral string -> "'" + string.value() + "'";
            case Expression.Parameter parameter -> "$" + parameter.index();
            case Expression.Operator operator -> shape(operator.name(), operator.operands());
            case Expression.Call call -> shape(call.name(), call.arguments());
            case Expression.Logical logical -> shape(logical.and() ? "and" : "or", logical.terms());
            case Expression.Between range -> shape("between", List.of(range.value(), range.low(), range.high()));
            default -> throw new AssertionError(expression);
        };
    }

    private static String shape(String head, List<Expression> parts) {
        return parts.stream().map(SqlParserTest::shape).collect(Collectors.joining(" ", "(" + head + " ", ")"));
    }
}

package dev.ravelsql.exec.function.number;

import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.function.Run;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.type.Layout;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.exec.function.Declaration;

/** The functions from one DOUBLE to another. Each gives NULL where IEEE arithmetic gives NaN. */
enum Elementary implements ScalarFunction.Body {
    CBRT("cbrt", "The cube root."),
    EXP("exp", "e raised to a power."),
    LN("ln", "The natural logarithm."),
    LOG2("log2", "The logarithm to base 2."),
    LOG10("log10", "The logarithm to base 10."),
    SIN("sin", "The sine of an angle in radians."),
    COS("cos", "The cosine of an angle in radians."),
    TAN("tan", "The tangent of an angle in radians."),
    COT("cot", "The cotangent of an angle in radians."),
    ASIN("asin", "The inverse sine, in radians."),
    ACOS("acos", "The inverse cosine, in radians."),
    ATAN("atan", "The inverse tangent, in radians."),
    SINH("sinh", "The hyperbolic sine."),
    COSH("cosh", "The hyperbolic cosine."),
    TANH("tanh", "The hyperbolic tangent."),
    ASINH("asinh", "The inverse hyperbolic sine."),
    ACOSH("acosh", "The inverse hyperbolic cosine."),
    ATANH("atanh", "The inverse hyperbolic tangent."),
    DEGREES("degrees", "An angle in radians, in degrees."),
    RADIANS("radians", "An angle in degrees, in radians.");

    private static final double LN_2 = Math.log(2);

    /** Past this, adding 1 to a square changes nothing, and squaring may overflow. */
    private static final double LARGE = 0x1p28;

    private final String sqlName;
    private final String summary;

    Elementary(String sqlName, String summary) {
        this.sqlName = sqlName;
        this.summary = summary;
    }

    Declaration<ScalarFunction> declaration() {
        return Declaration.declare(
                sqlName,
                sqlName + "(number)",
                summary,
                sqlName + "(1)",
                call -> call.returning(Primitive.DOUBLE, this, Primitive.DOUBLE));
    }

    @Override
    public Vector apply(Run run) {
        Vector values = run.argument(0);
        Vector out = run.allocate(Layout.DOUBLE);
        boolean failsAtZero = this == LN || this == LOG2 || this == LOG10 || this == COT;
        int length = run.length();
        for (int lane = 0; lane < length; lane++) {
            double x = values.getDouble(lane);
            out.setDouble(lane, of(x));
            if (failsAtZero && x == 0) {
                run.fail(out, lane, ErrorCode.OUT_OF_RANGE, () -> undefinedAtZero(sqlName));
            }
        }
        return out;
    }

    static String undefinedAtZero(String function) {
        return function + " of zero is not defined. NULLIF(x, 0) makes a NULL of it.";
    }

    // A switch is a predicted jump, where a lambda for each function would be a call that can't be inlined.
    private double of(double x) {
        return switch (this) {
            case CBRT -> Math.cbrt(x);
            case EXP -> Math.exp(x);
            case LN -> Math.log(x);
            case LOG2 -> log2(x);
            case LOG10 -> Math.log10(x);
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case TAN -> Math.tan(x);
            case COT -> 1 / Math.tan(x);
            case ASIN -> Math.asin(x);
            case ACOS -> Math.acos(x);
            case ATAN -> Math.atan(x);
            case SINH -> Math.sinh(x);
            case COSH -> Math.cosh(x);
            case TANH -> Math.tanh(x);
            case ASINH -> Math.copySign(asinh(Math.abs(x)), x);
            case ACOSH -> acosh(x);
            case ATANH -> (Math.log1p(x) - Math.log1p(-x)) / 2;
            case DEGREES -> x * (180 / Math.PI);
            case RADIANS -> x * (Math.PI / 180);
        };
    }

    /** Exact at the powers of two, which a quotient of logarithms is not. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x);
        return x == Math.scalb(1.0, exponent) && Double.isFinite(x) ? exponent : Math.log(x) / LN_2;
    }

    private static double asinh(double x) {
        return x > LARGE ? Math.log(x) + LN_2 : Math.log1p(x + x * x / (1 + Math.sqrt(1 + x * x)));
    }

    private static double acosh(double x) {
        return x > LARGE ? Math.log(x) + LN_2 : Math.log1p(x - 1 + Math.sqrt(x - 1) * Math.sqrt(x + 1));
    }
}

package dev.ravelsql.exec.function.window;

import dev.ravelsql.core.function.Signature;
import dev.ravelsql.core.function.WindowFunction;
import dev.ravelsql.core.function.WindowFunction.Kind;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Declaration;
import java.util.List;
import java.util.Locale;

/** The functions of a row's place in its window. They are only bound here: the window operator computes them. */
public final class Windows {
    private Windows() {}

    public static List<Declaration<WindowFunction>> all() {
        return List.of(
                ranking(Kind.ROW_NUMBER, IntegerType.BIGINT, "The row's place in its partition, from 1."),
                ranking(Kind.RANK, IntegerType.BIGINT, "The place of the first row that ties with this one."),
                ranking(Kind.DENSE_RANK, IntegerType.BIGINT, "A rank with no gaps after ties."),
                ranking(Kind.PERCENT_RANK, Primitive.DOUBLE, "(rank - 1) / (rows - 1), from 0 to 1."),
                ranking(Kind.CUME_DIST, Primitive.DOUBLE, "The share of the rows that come before or tie."),
                Declaration.declare(
                        "ntile",
                        "ntile(n)",
                        "Which of n parts of the partition the row is in, from 1. Earlier parts take the odd rows.",
                        "ntile(4) OVER ()",
                        call -> bound(Kind.NTILE, call, IntegerType.BIGINT, integer(call.expect(1), 0))),
                shift(Kind.LAG, "before"),
                shift(Kind.LEAD, "after"),
                end(Kind.FIRST_VALUE, "first"),
                end(Kind.LAST_VALUE, "last"),
                Declaration.declare(
                        "nth_value",
                        "nth_value(x, n)",
                        "The value in the frame's nth row, from 1. Takes IGNORE NULLS.",
                        "nth_value(1.5, 2) OVER ()",
                        call -> bound(Kind.NTH_VALUE, call, call.expect(2).type(0), call.type(0), integer(call, 1))));
    }

    private static Declaration<WindowFunction> ranking(Kind kind, DataType result, String summary) {
        String name = name(kind);
        return Declaration.declare(
                name, name + "()", summary, name + "() OVER ()", call -> bound(kind, call.expect(0), result));
    }

    private static Declaration<WindowFunction> shift(Kind kind, String side) {
        String name = name(kind);
        return Declaration.declare(
                name,
                name + "(x[, n[, default]])",
                "The value n rows (or 1) " + side + " this one, or the default if there is none. Takes IGNORE NULLS.",
                name + "(1.5) OVER ()",
                call -> {
                    boolean byDefault = call.expect(1, 3).count() == 3 && call.type(0) == Primitive.NULL;
                    DataType type = call.type(byDefault ? 2 : 0);
                    DataType offset = call.count() > 1 ? integer(call, 1) : IntegerType.BIGINT;
                    return bound(kind, call, type, call.optional(1, type, offset, type));
                });
    }

    private static Declaration<WindowFunction> end(Kind kind, String which) {
        String name = name(kind);
        return Declaration.declare(
                name,
                name + "(x)",
                "The value in the frame's " + which + " row. Takes IGNORE NULLS.",
                name + "(1.5) OVER ()",
                call -> bound(kind, call, call.expect(1).type(0), call.type(0)));
    }

    private static DataType integer(Call call, int index) {
        if (!(call.type(index) instanceof IntegerType) && !call.isUntyped(index)) {
            throw call.mismatch();
        }
        return IntegerType.BIGINT;
    }

    private static WindowFunction bound(Kind kind, Call call, DataType result, DataType... parameters) {
        return new WindowFunction.OfPlace(kind, new Signature(call.name(), List.of(parameters), result));
    }

    private static String name(Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}

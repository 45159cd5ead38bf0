package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.exec.function.Call;
import dev.ravelsql.exec.function.Declaration;
import java.util.List;

/** The aggregates that give the value of one row. */
final class Picks {
    private Picks() {}

    static List<Declaration<AggregateFunction>> all() {
        return List.of(
                Declaration.declare(
                        "arg_min, argmin, min_by",
                        "arg_min(x, key)",
                        "The x of a row with the smallest key, among rows that have both.",
                        "arg_min('a', 1.5)",
                        call -> extreme(call, false)),
                Declaration.declare(
                        "arg_max, argmax, max_by",
                        "arg_max(x, key)",
                        "The x of a row with the largest key, among rows that have both.",
                        "arg_max('a', 1.5)",
                        call -> extreme(call, true)),
                Declaration.declare(
                        "any_value",
                        "any_value(x)",
                        "Any one value that is not NULL.",
                        "any_value(1.5)",
                        call -> pick(call, Pick.Which.ANY)),
                Declaration.declare(
                        "first, arbitrary",
                        "first(x)",
                        "The value of the first row read, even if NULL. A grid is read chunk by chunk: for the earliest, use `arg_min(x, time)`.",
                        "first(1.5)",
                        call -> pick(call, Pick.Which.FIRST)),
                Declaration.declare(
                        "last",
                        "last(x)",
                        "The value of the last row read, even if NULL.",
                        "last(1.5)",
                        call -> pick(call, Pick.Which.LAST)));
    }

    private static AggregateFunction extreme(Call call, boolean max) {
        List<DataType> types = List.of(call.expect(2).type(0), call.type(1));
        return Aggregates.bound(call, types, types.getFirst(), ArgExtreme.of(max, types));
    }

    private static AggregateFunction pick(Call call, Pick.Which which) {
        DataType type = call.expect(1).type(0);
        return Aggregates.bound(call, type, type, new Pick(which, new Kept(type, 1)));
    }
}

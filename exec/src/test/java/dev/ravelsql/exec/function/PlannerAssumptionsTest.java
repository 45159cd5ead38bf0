package dev.ravelsql.exec.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.Argument;
import dev.ravelsql.core.function.Evaluator;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.memory.MemoryPool;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.ConstantEvaluator;
import dev.ravelsql.planner.explain.ExpressionPrinter;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the planner's {@link Calls} assumes of functions holds for the library, at the extremes of each type. */
class PlannerAssumptionsTest {
    private static final FunctionLibrary LIBRARY = FunctionLibrary.standard();

    private static final List<Expr.Constant> SAMPLES = Stream.of(
                    of(
                            IntegerType.BIGINT,
                            Value.of(Long.MIN_VALUE),
                            Value.of(-1),
                            Value.of(0),
                            Value.of(Long.MAX_VALUE)),
                    of(IntegerType.UBIGINT, Value.of(-1)),
                    of(IntegerType.INTEGER, Value.of(Integer.MIN_VALUE)),
                    of(new DecimalType(18, 2), Value.of(-999_999_999_999_999_999L)),
                    of(Primitive.FLOAT, Value.of(Float.MAX_VALUE)),
                    of(
                            Primitive.DOUBLE,
                            Value.of(-0.0),
                            Value.of(-Double.MAX_VALUE),
                            Value.of(Double.POSITIVE_INFINITY)),
                    of(Primitive.VARCHAR, Value.of(""), Value.of("year"), Value.of("\\")),
                    of(Primitive.BOOLEAN, Value.of(true)),
                    of(Primitive.DATE, Value.of(Integer.MAX_VALUE)),
                    of(TimestampType.TIMESTAMP, Value.of(Long.MIN_VALUE), Value.of(Long.MAX_VALUE)),
                    of(Primitive.INTERVAL, new Value.Interval(Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MIN_VALUE)))
            .flatMap(List::stream)
            .toList();

    private static List<Expr.Constant> of(DataType type, Value... values) {
        return Stream.of(values).map(value -> new Expr.Constant(value, type)).toList();
    }

    @Test
    void totalFunctionsNeverFailAndStrictOnesPassNull() {
        List<Expr.Call> calls = new ArrayList<>();
        for (Expr.Constant a : SAMPLES) {
            for (Expr.Constant b : SAMPLES) {
                bind(List.of(a), () -> LIBRARY.cast(a.type(), b.type(), false)).ifPresent(calls::add);
            }
        }
        Random random = new Random(1);
        for (String name : LIBRARY.scalarNames()) {
            for (Expr.Constant a : SAMPLES) {
                bind(name, List.of(a)).ifPresent(calls::add);
                for (Expr.Constant b : SAMPLES) {
                    bind(name, List.of(a, b)).ifPresent(calls::add);
                }
                for (int i = 0; i < 4; i++) {
                    Expr.Constant b = SAMPLES.get(random.nextInt(SAMPLES.size()));
                    bind(name, List.of(a, b, b)).ifPresent(calls::add);
                }
            }
        }
        assertThat(calls).filteredOn(Calls::isTotal).hasSizeGreaterThan(1_000);
        try (MemoryPool pool = new MemoryPool(1 << 26);
                MemoryAccount memory = pool.openAccount()) {
            Evaluator evaluator = new ConstantEvaluator(memory);
            assertThat(calls.stream()
                            .filter(call -> !holds(call, evaluator))
                            .map(new ExpressionPrinter(List.of())::print))
                    .isEmpty();
        }
    }

    private static boolean holds(Expr.Call call, Evaluator evaluator) {
        List<Value> values = call.children().stream()
                .map(child -> ((Expr.Constant) child).value())
                .toList();
        try {
            if (Calls.isTotal(call)) {
                evaluator.evaluate(call.function(), values);
            }
            for (int i = 0; i < values.size(); i++) {
                List<Value> withNull = new ArrayList<>(values);
                withNull.set(i, Value.NULL);
                if (Calls.passesNull(call, i)
                        && !evaluator.evaluate(call.function(), withNull).equals(Value.NULL)) {
                    return false;
                }
            }
            return true;
        } catch (RavelException _) {
            return false;
        }
    }

    private static Optional<Expr.Call> bind(String name, List<Expr.Constant> arguments) {
        return bind(
                arguments,
                () -> LIBRARY.scalar(
                        name,
                        arguments.stream()
                                .map(argument -> new Argument(argument.type(), Optional.of(argument.value()), false))
                                .toList()));
    }

    /** Empty unless the function takes the arguments as they are. */
    private static Optional<Expr.Call> bind(List<Expr.Constant> arguments, Supplier<ScalarFunction> binding) {
        try {
            return Optional.of(binding.get())
                    .filter(function -> function.signature()
                            .parameters()
                            .equals(arguments.stream().map(Expr::type).toList()))
                    .map(function -> new Expr.Call(function, List.copyOf(arguments)));
        } catch (RavelException _) {
            return Optional.empty();
        }
    }
}

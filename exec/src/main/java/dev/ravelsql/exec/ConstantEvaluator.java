package dev.ravelsql.exec;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.function.Evaluator;
import dev.ravelsql.core.function.ScalarFunction;
import dev.ravelsql.core.memory.MemoryAccount;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.exec.expression.BatchEvaluator;
import dev.ravelsql.exec.expression.RowFailure;
import dev.ravelsql.planner.expression.Expr;
import java.util.Arrays;
import java.util.List;

/** Folds constants for the planner, with the same code that a row would run. */
public final class ConstantEvaluator implements Evaluator {
    private final MemoryAccount memory;

    public ConstantEvaluator(MemoryAccount memory) {
        this.memory = memory;
    }

    @Override
    public Value evaluate(ScalarFunction function, List<Value> arguments) {
        List<DataType> types = function.signature().parameters();
        Expr[] constants = new Expr[arguments.size()];
        Arrays.setAll(constants, i -> new Expr.Constant(arguments.get(i), types.get(i)));
        try (BatchEvaluator evaluator = new BatchEvaluator(memory)) {
            BatchEvaluator.Term call = evaluator.prepare(new Expr.Call(function, List.of(constants)));
            evaluator.begin(Batch.ofRows(1, List.of()));
            return evaluator.evaluate(call, null).get(0);
        } catch (RowFailure failure) {
            throw failure.error();
        }
    }
}

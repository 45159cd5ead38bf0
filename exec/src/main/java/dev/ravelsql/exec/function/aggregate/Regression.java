package dev.ravelsql.exec.function.aggregate;

import dev.ravelsql.core.function.AggregateFunction;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.exec.function.Declaration;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The statistics of pairs. Each takes y, then x, and skips a row where either is NULL. */
final class Regression {
    private Regression() {}

    static List<Declaration<AggregateFunction>> all() {
        return List.of(
                real(
                        "corr",
                        "Pearson's correlation; NULL if either does not vary.",
                        pairs -> pairs.xy() / Math.sqrt(pairs.xx()) / Math.sqrt(pairs.yy())),
                real("covar_pop", "The population covariance, over n.", pairs -> pairs.xy() / pairs.count()),
                real("covar_samp", "The sample covariance, over n - 1.", pairs -> pairs.xy() / (pairs.count() - 1)),
                real("regr_slope", "The slope of the least-squares line; NULL if x does not vary.", Regression::slope),
                real(
                        "regr_intercept",
                        "Where that line meets x = 0.",
                        pairs -> pairs.meanY() - slope(pairs) * pairs.meanX()),
                real(
                        "regr_r2",
                        "The share of the variance of y that the line explains.",
                        pairs -> pairs.yy() == 0 && pairs.xx() > 0 ? 1 : slope(pairs) * (pairs.xy() / pairs.yy())),
                declare(
                        "regr_count",
                        "The number of rows that have both. These statistics use only those.",
                        IntegerType.BIGINT,
                        Comoments.Pairs::count),
                real("regr_avgx", "The mean of x.", Comoments.Pairs::meanX),
                real("regr_avgy", "The mean of y.", Comoments.Pairs::meanY),
                real("regr_sxx", "The sum of the squared deviations of x.", Comoments.Pairs::xx),
                real("regr_syy", "The sum of the squared deviations of y.", Comoments.Pairs::yy),
                real("regr_sxy", "The sum of the products of the deviations.", Comoments.Pairs::xy));
    }

    private static double slope(Comoments.Pairs pairs) {
        return pairs.xy() / pairs.xx();
    }

    private static Declaration<AggregateFunction> real(
            String name, String summary, ToDoubleFunction<Comoments.Pairs> statistic) {
        return declare(name, summary, Primitive.DOUBLE, statistic);
    }

    private static Declaration<AggregateFunction> declare(
            String name, String summary, DataType result, ToDoubleFunction<Comoments.Pairs> statistic) {
        return Declaration.declare(
                name,
                name + "(y, x)",
                summary,
                name + "(1.5, 2)",
                call -> Aggregates.bound(
                        call,
                        List.of(Aggregates.real(call.expect(2), 0), Aggregates.real(call, 1)),
                        result,
                        new Comoments(statistic)));
    }
}

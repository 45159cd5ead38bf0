package dev.ravelsql.exec.join;

import dev.ravelsql.exec.pipeline.Compiler;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.GridShape;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanExpressions;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Starts a {@link Join}: aligned if it was planned so and the coordinates allow it, and else by hashing. */
public final class Joins {
    private Joins() {}

    /** {@code note} is told if an aligned join had to hash. */
    public static Pipeline start(
            Join join, Demand demand, Compiler compiler, QueryContext context, Consumer<String> note) {
        JoinSpec spec = JoinSpec.of(join);
        Pipeline build = compiler.compile(
                spec.build(), Demand.ROWS.withHints(JoinHints.passedDown(spec, spec.buildsLeft(), demand)));
        Demand probeDemand = demand.belowJoin(PlanExpressions.of(join))
                .withHints(JoinHints.passedDown(spec, !spec.buildsLeft(), demand));
        Function<List<Expr>, Pipeline> probe = hints -> compiler.compile(spec.probe(), probeDemand.withHints(hints));
        boolean planned = GridShape.of(join).isPresent();
        AlignedJoin aligned = planned ? AlignedJoin.of(spec, build, context).orElse(null) : null;
        if (aligned != null) {
            Pipeline started = probe.apply(aligned.hints());
            Optional<Pipeline> joined = aligned.over(started);
            if (joined.isPresent()) {
                return joined.get().andThenClose(aligned::close).andThenClose(build::close);
            }
            probe = _ -> started.andThenClose(aligned::close);
        }
        if (planned) {
            note.accept("ran hashed: the keys do not pick one cell on each axis");
        }
        return HashJoin.start(spec, build, probe, demand, context);
    }
}

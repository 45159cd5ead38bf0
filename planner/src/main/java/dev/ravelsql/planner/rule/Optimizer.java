package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.planner.expression.ConstantFolder;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;

/** Turns a bound plan into a physical one. */
public final class Optimizer {
    private final List<Rule> beforePruning;
    private final List<Rule> afterPruning;

    public Optimizer(FunctionCatalog functions, ConstantFolder folder, boolean gridRules) {
        beforePruning = List.of(
                new FoldConstants(folder)
                        .then(new SimplifyLogic())
                        .then(new FactorDisjunctions())
                        .then(new CompareDatesAsDates(functions)),
                new HoistSubqueries(),
                new SplitConjunctions(),
                new RemoveConstantConditions(),
                new MergeFilters(),
                new PushFilterThroughProject(),
                new PushFilterBelowAggregate(),
                new PushFilterBelowSort(),
                new PushFilterBelowWindow(),
                new PushFilterIntoUnion(),
                new NarrowOuterJoins(),
                new MarkJoinToSemi(),
                new MergeFilterIntoJoin(),
                new PushFilterBelowJoin(),
                new PushJoinConditions(),
                new ExtractJoinKeys(functions),
                new SingleJoinToLeft(),
                new InlineProject(),
                new DropConstantSortKeys(),
                new PushLimitThroughProject(),
                new PushLimitIntoUnion(),
                new LimitSortToTopN(),
                gridRules ? new SelectAxes() : new FlattenScan());
        afterPruning = gridRules
                ? List.of(new InlineProject(), new RemoveIdentityProject(), new GroupDensely())
                : List.of(new InlineProject(), new RemoveIdentityProject());
    }

    public PlanNode optimize(PlanNode plan) {
        return Rewriter.rewrite(PruneColumns.prune(Rewriter.rewrite(plan, beforePruning)), afterPruning);
    }
}

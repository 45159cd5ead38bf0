package dev.ravelsql.exec.asof;

import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.exec.pipeline.Compiler;
import dev.ravelsql.exec.pipeline.Demand;
import dev.ravelsql.exec.pipeline.FlattenOperator;
import dev.ravelsql.exec.pipeline.OrderedRows;
import dev.ravelsql.exec.pipeline.Pipeline;
import dev.ravelsql.exec.pipeline.ProjectOperator;
import dev.ravelsql.exec.pipeline.QueryContext;
import dev.ravelsql.exec.sort.RowComparator;
import dev.ravelsql.exec.sort.Sorting;
import dev.ravelsql.exec.spill.Tape;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.SortKey;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs an {@link AsOfJoin} by sorting both sides by their keys and then the nearest value, so that either may be larger
 * than memory. A left row's partner is the last right row that does not come after it.
 */
public final class AsOfJoining {
    private AsOfJoining() {}

    public static Pipeline start(AsOfJoin join, Demand demand, Compiler compiler, QueryContext context) {
        List<Join.Key> keys =
                Stream.concat(join.keys().stream(), Stream.of(join.nearest())).toList();
        boolean backwards =
                join.inequality() == AsOfJoin.Inequality.LESS || join.inequality() == AsOfJoin.Inequality.LESS_OR_EQUAL;
        List<SortKey> order = IntStream.range(0, keys.size())
                .mapToObj(key -> new SortKey(key, backwards && key == keys.size() - 1, false))
                .toList();

        // No hint goes to the right side: without a row that fails it, the next nearest would be taken.
        Side right = new Side(join.right(), keys.stream().map(Join.Key::right).toList());
        Pipeline sorted = right.sorted(right.read(Demand.ROWS, compiler, context), order, Demand.ROWS, context);
        Tape partners = context.newTape(QueryContext.layouts(right.fields()), context.operatorBudget());
        try (OrderedRows rows = new OrderedRows(sorted, right.fields(), Long.MAX_VALUE, context)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                partners.append(batch);
            }
        }
        partners.seal();

        Side left = new Side(join.left(), keys.stream().map(Join.Key::left).toList());
        Demand rowByRow = demand.belowJoin(List.of());
        Pipeline unsorted = left.read(rowByRow.withHints(demand.hintsOver(left.columnsAfterKeys())), compiler, context);
        Pipeline probes = partners.isOnePage()
                ? unsorted.through(cursor -> new FlattenOperator(cursor, context.memory()))
                : left.sorted(unsorted, order, rowByRow, context);
        RowComparator comparator = new RowComparator(
                order, keys.stream().map(key -> key.left().type()).toList());
        return probes.through(cursor -> new AsOfCursor(cursor, join, partners, comparator, context.memory()))
                .andThenClose(partners::close);
    }

    /** An input with its keys in front of its own columns. */
    private record Side(PlanNode input, List<Expr> keys) {
        List<Expr> expressions() {
            return Stream.concat(keys.stream(), columns(0).stream()).toList();
        }

        List<Expr> columnsAfterKeys() {
            return columns(keys.size());
        }

        private List<Expr> columns(int first) {
            List<Field> fields = input.fields();
            return IntStream.range(0, fields.size())
                    .<Expr>mapToObj(
                            i -> new Expr.ColumnRef(first + i, fields.get(i).type()))
                    .toList();
        }

        List<Field> fields() {
            return expressions().stream()
                    .map(each -> new Field("", each.type()))
                    .toList();
        }

        Pipeline read(Demand demand, Compiler compiler, QueryContext context) {
            List<Expr> expressions = expressions();
            return compiler.compile(input, demand.belowProject(expressions))
                    .through(cursor -> new ProjectOperator(cursor, expressions, context.memory()));
        }

        Pipeline sorted(Pipeline rows, List<SortKey> order, Demand demand, QueryContext context) {
            return Sorting.sort(rows, fields(), order, Long.MAX_VALUE, demand, context);
        }
    }
}

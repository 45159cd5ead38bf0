package dev.ravelsql.planner.explain;

import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.planner.cost.AxisResolver;
import dev.ravelsql.planner.cost.Estimator;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Aggregate;
import dev.ravelsql.planner.plan.AsOfJoin;
import dev.ravelsql.planner.plan.Filter;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.Limit;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.plan.Project;
import dev.ravelsql.planner.plan.ReadRows;
import dev.ravelsql.planner.plan.SavedRows;
import dev.ravelsql.planner.plan.Scan;
import dev.ravelsql.planner.plan.Sort;
import dev.ravelsql.planner.plan.SortKey;
import dev.ravelsql.planner.plan.TopN;
import dev.ravelsql.planner.plan.Union;
import dev.ravelsql.planner.plan.Window;
import dev.ravelsql.planner.plan.WithRows;
import dev.ravelsql.planner.plan.WithValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a plan as EXPLAIN shows it. */
public final class PlanPrinter {
    private static final String INDENT = "  ";

    private final Function<PlanNode, List<String>> notes;
    private final Function<PlanNode, String> suffix;
    private final List<String> lines = new ArrayList<>();

    private PlanPrinter(Function<PlanNode, String> suffix, Function<PlanNode, List<String>> notes) {
        this.suffix = suffix;
        this.notes = notes;
    }

    /** A line for each node, with its inputs indented below it, and under each node the lines of its notes. */
    public static List<String> print(PlanNode plan, Function<PlanNode, List<String>> notes) {
        return new PlanPrinter(_ -> "", notes).lines(plan);
    }

    /** As {@link #print}, with the rows that each node is expected to give. */
    public static List<String> printWithEstimates(
            PlanNode plan, AxisResolver axes, Function<PlanNode, List<String>> notes) {
        Estimator estimator = new Estimator(axes);
        return new PlanPrinter(node -> rows(estimator.of(node).rows()), notes).lines(plan);
    }

    private static String rows(double rows) {
        String count = String.format(Locale.ROOT, rows < 1e15 ? "%,.0f" : "%.1e", rows);
        return "  (~" + count + (count.equals("1") ? " row)" : " rows)");
    }

    private List<String> lines(PlanNode plan) {
        add(plan, "");
        return List.copyOf(lines);
    }

    private void add(PlanNode node, String indent) {
        lines.add(indent + heading(node) + suffix.apply(node));
        List<String> details = new ArrayList<>();
        if (node instanceof Scan scan && !scan.axisPredicates().isEmpty()) {
            List<Field> table = scan.table().columns().stream()
                    .map(column -> new Field(column.name(), column.type()))
                    .toList();
            details.add("axes: " + conjunction(scan.axisPredicates(), table));
        }
        details.addAll(notes.apply(node));
        details.forEach(detail -> lines.add(indent + INDENT + "- " + detail));
        for (PlanNode input : node.inputs()) {
            add(input, indent + INDENT);
        }
    }

    private static String heading(PlanNode node) {
        return switch (node) {
            case Scan scan -> "Scan " + scan.table().name() + " " + names(scan) + (scan.flatten() ? " as rows" : "");
            case ReadRows read -> "Read " + read.table().name() + " " + names(read);
            case SavedRows saved -> "SavedRows #" + saved.slot() + " " + names(saved);
            case Filter filter -> "Filter " + conjunction(filter.conditions(), filter.fields());
            case Project project -> "Project " + list(outputs(project));
            case Aggregate aggregate -> {
                ExpressionPrinter printer =
                        new ExpressionPrinter(aggregate.input().fields());
                yield "Aggregate " + aggregate.grouping().name().toLowerCase(Locale.ROOT) + " "
                        + list(aggregate.calls().stream().map(printer::print))
                        + (aggregate.keys().isEmpty()
                                ? ""
                                : " by " + list(aggregate.keys().stream().map(printer::print)));
            }
            case Join join -> JoinPrinter.print(join);
            case AsOfJoin join -> JoinPrinter.print(join);
            case Window window -> window(window);
            case Union _ -> "Union all";
            case WithValue with -> "WithValue $" + with.slot() + " from the first input";
            case WithRows with -> "WithRows #" + with.slot() + " from the first input";
            case Sort sort -> "Sort " + order(sort.keys(), sort.fields());
            case TopN top -> "TopN " + top.count() + " by " + order(top.keys(), top.fields());
            case Limit limit ->
                "Limit " + (limit.count() == Long.MAX_VALUE ? "all" : Long.toString(limit.count()))
                        + (limit.offset() == 0 ? "" : " offset " + limit.offset());
        };
    }

    private static String names(PlanNode node) {
        return list(node.fields().stream().map(field -> Names.quoteIfNeeded(field.name())));
    }

    private static String window(Window window) {
        List<Field> fields = window.input().fields();
        Stream<String> partition = window.partition().stream()
                .map(column -> Names.quoteIfNeeded(fields.get(column).name()));
        return (window.method() == Window.Method.ALONG_AXIS ? "Window along an axis " : "Window ")
                + list(window.calls().stream().map(new ExpressionPrinter(fields)::print))
                + (window.partition().isEmpty() ? "" : " partition by " + list(partition))
                + (window.order().isEmpty() ? "" : " order by " + order(window.order(), fields));
    }

    private static Stream<String> outputs(Project project) {
        ExpressionPrinter printer = new ExpressionPrinter(project.input().fields());
        return IntStream.range(0, project.names().size()).mapToObj(i -> {
            String expression = printer.print(project.expressions().get(i));
            String name = Names.quoteIfNeeded(project.names().get(i));
            return expression.equals(name) ? name : expression + " AS " + name;
        });
    }

    private static String conjunction(List<Expr> conditions, List<Field> fields) {
        return new ExpressionPrinter(fields).print(Expr.Connective.AND.join(conditions));
    }

    private static String order(List<SortKey> keys, List<Field> fields) {
        return list(keys.stream()
                .map(key -> Names.quoteIfNeeded(fields.get(key.column()).name())
                        + (key.descending() ? " DESC" : "")
                        + (key.nullsFirst() ? " NULLS FIRST" : "")));
    }

    private static String list(Stream<String> items) {
        return items.collect(Collectors.joining(", ", "[", "]"));
    }
}

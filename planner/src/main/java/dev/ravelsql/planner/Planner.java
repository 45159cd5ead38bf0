package dev.ravelsql.planner;

import dev.ravelsql.core.function.Evaluator;
import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.spi.Column;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.parser.tree.Query;
import dev.ravelsql.parser.tree.Relation;
import dev.ravelsql.parser.tree.Statement;
import dev.ravelsql.parser.tree.TypeName;
import dev.ravelsql.planner.bind.QueryBinder;
import dev.ravelsql.planner.bind.Types;
import dev.ravelsql.planner.cost.AxisResolver;
import dev.ravelsql.planner.expression.ConstantFolder;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import dev.ravelsql.planner.rule.Optimizer;
import java.util.List;
import java.util.Optional;

/** Plans one statement. */
public final class Planner {
    private final QueryBinder binder;
    private final Optimizer optimizer;

    public Planner(
            Catalog catalog,
            FunctionCatalog functions,
            Evaluator evaluator,
            AxisResolver axes,
            boolean gridRules,
            List<Expr.Constant> parameters) {
        ConstantFolder folder = new ConstantFolder(evaluator);
        this.binder = new QueryBinder(catalog, functions, folder, parameters);
        this.optimizer = new Optimizer(functions, folder, axes, gridRules);
    }

    public PlanNode plan(Query query) {
        return optimizer.optimize(binder.bind(query).plan());
    }

    /** The rows that an INSERT adds to a table with these fields: of its types, with NULL in the columns left out. */
    public PlanNode plan(Statement.Insert insert, List<Field> fields) {
        return optimizer.optimize(binder.bind(insert, fields));
    }

    public static DataType type(TypeName name) {
        return Types.resolve(name);
    }

    /** The columns of a relation, for DESCRIBE. Those that come straight from a table keep their source. */
    public List<Described> describe(Relation relation) {
        return binder.bind(relation).columns().stream()
                .map(column -> new Described(new Field(column.name(), column.type()), column.source()))
                .toList();
    }

    public record Described(Field field, Optional<Column> source) {}
}

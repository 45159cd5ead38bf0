package dev.ravelsql.planner;

import dev.ravelsql.core.function.Evaluator;
import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.spi.Column;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.parser.tree.Query;
import dev.ravelsql.parser.tree.Relation;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.List;
import java.util.Optional;

/** Plans one statement. */
public final class Planner {
    public Planner(
            Catalog catalog,
            FunctionCatalog functions,
            Evaluator evaluator,
            boolean gridRules,
            List<Expr.Constant> parameters) {}

    public PlanNode plan(Query query) {
        throw new UnsupportedOperationException();
    }

    /** The columns of a relation, for DESCRIBE. Those that come straight from a table keep their source. */
    public List<Described> describe(Relation relation) {
        throw new UnsupportedOperationException();
    }

    public record Described(Field field, Optional<Column> source) {}
}

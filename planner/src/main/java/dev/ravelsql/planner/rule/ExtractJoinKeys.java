package dev.ravelsql.planner.rule;

import dev.ravelsql.core.function.FunctionCatalog;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Decimals;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import dev.ravelsql.planner.expression.Calls;
import dev.ravelsql.planner.expression.Expr;
import dev.ravelsql.planner.plan.Join;
import dev.ravelsql.planner.plan.PlanNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** An equality between the two sides of a join is a key, by which matches are looked up rather than tried. */
record ExtractJoinKeys(FunctionCatalog functions) implements Rule {
    @Override
    public Optional<PlanNode> rewrite(PlanNode node) {
        if (!(node instanceof Join join) || join.conditions().isEmpty()) {
            return Optional.empty();
        }
        int leftWidth = join.left().width();
        Set<Join.Key> keys = new LinkedHashSet<>(join.keys());
        List<Expr> rest = new ArrayList<>();
        for (Expr condition : join.conditions()) {
            Equality.of(condition)
                    .flatMap(equality -> equality.across(leftWidth))
                    .flatMap(this::key)
                    .ifPresentOrElse(keys::add, () -> rest.add(condition));
        }
        return rest.size() == join.conditions().size()
                ? Optional.empty()
                : Optional.of(new Join(join.left(), join.right(), join.kind(), List.copyOf(keys), rest, join.build()));
    }

    private Optional<Join.Key> key(Equality equality) {
        Expr left = equality.left();
        Expr right = equality.right();
        boolean nullsMatch = equality.nullsMatch();
        if (left.type().equals(right.type())) {
            return Optional.of(new Join.Key(left, right, nullsMatch));
        }
        if (Calls.widens(left.type(), right.type())) {
            return Optional.of(new Join.Key(cast(left, right.type(), false), right, nullsMatch));
        }
        if (Calls.widens(right.type(), left.type())) {
            return Optional.of(new Join.Key(left, cast(right, left.type(), false), nullsMatch));
        }
        if (nullsMatch) {
            return Optional.empty();
        }
        return equalOrNull(left, right.type())
                .map(converted -> new Join.Key(converted, right, false))
                .or(() -> equalOrNull(right, left.type()).map(converted -> new Join.Key(left, converted, false)));
    }

    /** The one value of a type that equals this one, or NULL where none does. */
    private Optional<Expr> equalOrNull(Expr value, DataType type) {
        if (value.type() == Primitive.DOUBLE && type == Primitive.FLOAT) {
            // A DOUBLE that is too small for a FLOAT casts to 0, yet does not equal it.
            Expr narrow = cast(value, type, true);
            Expr equal = Equality.call(functions, "=", List.of(narrow, value));
            return Optional.of(new Expr.Case(List.of(equal, narrow, new Expr.Constant(Value.NULL, type))));
        }
        return isExact(value.type()) && isExact(type) && Decimals.scale(value.type()) <= Decimals.scale(type)
                ? Optional.of(cast(value, type, true))
                : Optional.empty();
    }

    private static boolean isExact(DataType type) {
        return type.isNumeric() && !type.isFloatingPoint();
    }

    private Expr cast(Expr value, DataType type, boolean orNull) {
        return new Expr.Call(functions.cast(value.type(), type, orNull), List.of(value));
    }
}

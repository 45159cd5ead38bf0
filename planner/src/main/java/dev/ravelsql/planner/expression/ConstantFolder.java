package dev.ravelsql.planner.expression;

import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.function.Evaluator;
import dev.ravelsql.core.type.Value;
import java.util.ArrayList;
import java.util.List;

/** Computes what is known before any row is read. */
public final class ConstantFolder {
    private final Evaluator evaluator;

    public ConstantFolder(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    /** Folds one node whose children are folded. A call that fails stays, as it must fail only if a row reaches it. */
    public Expr fold(Expr node) {
        return switch (node) {
            case Expr.Leaf _ -> node;
            case Expr.Call call -> {
                try {
                    yield evaluate(call);
                } catch (RavelException _) {
                    yield call;
                }
            }
            case Expr.Logic logic -> foldLogic(logic);
            case Expr.Case choice -> foldCase(choice);
            case Expr.Coalesce coalesce -> foldCoalesce(coalesce);
        };
    }

    /** Folds a whole expression, and throws what a call in it raises. */
    public Expr foldOrThrow(Expr expression) {
        return expression.transform(node -> node instanceof Expr.Call call ? evaluate(call) : fold(node));
    }

    private Expr evaluate(Expr.Call call) {
        List<Value> values = new ArrayList<>();
        for (Expr child : call.children()) {
            if (!(child instanceof Expr.Constant constant)) {
                return call;
            }
            values.add(constant.value());
        }
        return call.function().deterministic()
                ? new Expr.Constant(evaluator.evaluate(call.function(), values), call.type())
                : call;
    }

    private static Expr foldLogic(Expr.Logic logic) {
        boolean and = logic.connective() == Expr.Connective.AND;
        Expr deciding = Expr.Constant.of(!and);
        Expr neutral = Expr.Constant.of(and);
        if (logic.children().contains(deciding)) {
            return deciding;
        }
        List<Expr> open =
                logic.children().stream().filter(term -> !term.equals(neutral)).toList();
        if (!open.isEmpty() && open.stream().allMatch(ConstantFolder::isNull)) {
            return open.getFirst();
        }
        return open.size() == logic.children().size()
                ? logic
                : logic.connective().join(open);
    }

    private static Expr foldCase(Expr.Case choice) {
        List<Expr> children = choice.children();
        List<Expr> kept = new ArrayList<>();
        Expr otherwise = children.getLast();
        for (int i = 0; i + 1 < children.size(); i += 2) {
            if (children.get(i).equals(Expr.Constant.of(true))) {
                otherwise = children.get(i + 1);
                break;
            }
            if (!(children.get(i) instanceof Expr.Constant)) {
                kept.addAll(children.subList(i, i + 2));
            }
        }
        kept.add(otherwise);
        return kept.size() == 1 ? otherwise : kept.size() == children.size() ? choice : new Expr.Case(kept);
    }

    private static Expr foldCoalesce(Expr.Coalesce coalesce) {
        List<Expr> kept = new ArrayList<>();
        for (Expr child : coalesce.children()) {
            if (!isNull(child)) {
                kept.add(child);
                if (child instanceof Expr.Constant) {
                    break;
                }
            }
        }
        if (kept.size() <= 1) {
            return kept.isEmpty() ? coalesce.children().getFirst() : kept.getFirst();
        }
        return kept.size() == coalesce.children().size() ? coalesce : new Expr.Coalesce(kept);
    }

    private static boolean isNull(Expr expression) {
        return expression instanceof Expr.Constant constant && constant.value() instanceof Value.Null;
    }
}

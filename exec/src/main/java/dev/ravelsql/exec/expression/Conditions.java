package dev.ravelsql.exec.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Applies conditions in whatever order lets them succeed, so that none fails for a row that another excludes. */
public final class Conditions {
    private Conditions() {}

    /** What is left once no more can be applied, with the failure of the first of them. */
    public record Failed<T>(List<T> conditions, RowFailure failure) {}

    /** Calls {@code apply} on each condition, and again on those that fail for as long as others narrow the rows. */
    public static <T> Optional<Failed<T>> applyAll(List<T> conditions, Consumer<T> apply) {
        List<T> pending = conditions;
        while (true) {
            List<T> failed = new ArrayList<>(0);
            RowFailure first = null;
            for (T condition : pending) {
                try {
                    apply.accept(condition);
                } catch (RowFailure failure) {
                    failed.add(condition);
                    first = first == null ? failure : first;
                }
            }
            if (first == null) {
                return Optional.empty();
            }
            if (failed.size() == pending.size()) {
                return Optional.of(new Failed<>(failed, first));
            }
            pending = failed;
        }
    }
}

package dev.ravelsql.planner.bind;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.Position;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.parser.tree.QualifiedName;
import dev.ravelsql.planner.bind.BoundRelation.NamedColumn;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The columns that FROM gives to the expressions of a query, in the order of its plan's fields. */
final class Scope {
    private final List<NamedColumn> columns;
    private final NameIndex<Integer> index = new NameIndex<>();

    Scope(List<NamedColumn> columns) {
        this.columns = columns;
        for (int i = 0; i < columns.size(); i++) {
            index.add(columns.get(i).name(), i);
        }
    }

    int size() {
        return columns.size();
    }

    NamedColumn column(int number) {
        return columns.get(number);
    }

    Optional<Integer> find(QualifiedName name) {
        List<String> table = name.texts().subList(0, name.parts().size() - 1);
        String column = name.parts().getLast().text();
        List<Integer> candidates = index.findInAnyCase(column).stream()
                .filter(number -> belongs(number, table))
                .toList();
        List<Integer> found =
                Names.matching(column, candidates, number -> column(number).name());
        if (found.size() > 1) {
            String spellings = found.stream()
                    .map(number -> Names.quoteIfNeeded(column(number).name()))
                    .limit(2)
                    .collect(Collectors.joining(" or "));
            throw new RavelException(
                    ErrorCode.AMBIGUOUS_NAME,
                    name.position(),
                    "More than one column is called " + name + ": it could be " + spellings + ".");
        }
        return found.stream().findFirst();
    }

    /** The columns of one table, or of all if it is not named. Throws if FROM has no such table. */
    List<Integer> columnsOf(List<String> table, Position position) {
        List<Integer> found = IntStream.range(0, size())
                .filter(number -> belongs(number, table))
                .boxed()
                .toList();
        if (found.isEmpty() && !table.isEmpty()) {
            List<String> tables = columns.stream()
                    .flatMap(column -> column.table().stream())
                    .distinct()
                    .toList();
            throw new RavelException(
                    ErrorCode.UNKNOWN_NAME,
                    position,
                    "FROM has no table " + Names.quoteIfNeeded(table.getLast()) + "."
                            + Names.suggestion(table.getLast(), tables));
        }
        return found;
    }

    private boolean belongs(int number, List<String> table) {
        List<String> full = column(number).table();
        int skipped = full.size() - table.size();
        return skipped >= 0
                && IntStream.range(0, table.size()).allMatch(i -> table.get(i).equalsIgnoreCase(full.get(skipped + i)));
    }
}

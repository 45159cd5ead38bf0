package dev.ravelsql.engine.internal.table;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.Field;
import java.util.List;
import java.util.Set;

/**
 * What CREATE TABLE says of a table.
 *
 * @param notNull the columns that refuse NULL, which include the key's
 * @param key the primary key's columns; empty if there is none
 */
public record TableShape(String name, List<Field> fields, Set<Integer> notNull, List<Integer> key) {
    /** The most columns in a table. */
    public static final int MAX_COLUMNS = 10_000;

    public TableShape {
        fields = List.copyOf(fields);
        notNull = Set.copyOf(notNull);
        key = List.copyOf(key);
        if (fields.size() > MAX_COLUMNS) {
            throw new RavelException(ErrorCode.LIMIT_EXCEEDED, "A table has at most " + MAX_COLUMNS + " columns.");
        }
    }
}

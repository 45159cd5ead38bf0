package dev.ravelsql.engine;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a result's columns by name. */
final class Header {
    private final List<Field> fields;
    private final DataType[] types;
    private final Map<String, Integer> found = new ConcurrentHashMap<>();

    Header(List<Field> fields) {
        this.fields = fields;
        this.types = new DataType[fields.size()];
        Arrays.setAll(types, i -> fields.get(i).type());
    }

    List<Field> fields() {
        return fields;
    }

    int size() {
        return types.length;
    }

    DataType type(int column) {
        return types[column];
    }

    int indexOf(String name) {
        Integer index = found.get(name);
        return index != null ? index : found.computeIfAbsent(name, this::search);
    }

    private int search(String name) {
        List<Field> matches = Names.matching(name, fields, Field::name);
        if (matches.isEmpty()) {
            List<String> names = fields.stream().map(Field::name).toList();
            throw new RavelException(
                    ErrorCode.UNKNOWN_NAME, "The result has no column " + name + "." + Names.suggestion(name, names));
        }
        if (matches.size() > 1) {
            throw new RavelException(
                    ErrorCode.AMBIGUOUS_NAME, "The result has several columns named " + name + ". Read them by index.");
        }
        return fields.indexOf(matches.getFirst());
    }
}

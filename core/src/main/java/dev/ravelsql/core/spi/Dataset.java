package dev.ravelsql.core.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a source's metadata.
 *
 * @param tables the tables that hold variables, which are the ones to list
 * @param tableByArray for each array, coordinates included, the table with exactly its dimensions. That of a coordinate
 *     need not be among {@code tables}.
 * @param groups paths below this dataset that hold arrays of their own, for the GROUP option
 */
public record Dataset(
        List<GridTable> tables, Map<String, GridTable> tableByArray, List<Attribute> attributes, List<String> groups) {
    public Dataset {
        tables = List.copyOf(tables);
        tableByArray = Map.copyOf(tableByArray);
        attributes = List.copyOf(attributes);
        groups = List.copyOf(groups);
    }

    /**
     * One attribute.
     *
     * @param variable null for an attribute of the dataset itself
     * @param value a string as it is, and anything else as JSON
     */
    public record Attribute(@Nullable String variable, String name, String value) {}
}

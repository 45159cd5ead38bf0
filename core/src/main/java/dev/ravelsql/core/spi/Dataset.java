package dev.ravelsql.core.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a source's metadata.
 *
 * @param groups paths below this dataset that hold arrays of their own, for the GROUP option
 */
public record Dataset(List<GridTable> tables, List<Attribute> attributes, List<String> groups) {
    public Dataset {
        tables = List.copyOf(tables);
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

package dev.ravelsql.connectors.files;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import java.util.Optional;

/**
 * A column of one file.
 *
 * @param type NULL if the column has no values to tell by, or can't be read
 * @param obstacle why it can't be read, as a clause about the column
 */
public record FileColumn(String name, DataType type, Optional<String> obstacle) {
    public FileColumn {
        requireNonNull(name, "name");
    }

    public static FileColumn of(String name, DataType type) {
        return new FileColumn(name, type, Optional.empty());
    }

    public static FileColumn unreadable(String name, String obstacle) {
        return new FileColumn(name, Primitive.NULL, Optional.of(obstacle));
    }
}

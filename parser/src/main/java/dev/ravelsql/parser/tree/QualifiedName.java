package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.Position;
import java.util.List;
import java.util.stream.Collectors;

/** One or more names joined by dots, such as {@code era5.surface}. */
public record QualifiedName(List<Identifier> parts) {
    public QualifiedName {
        parts = List.copyOf(parts);
    }

    public Position position() {
        return parts.getFirst().position();
    }

    public List<String> texts() {
        return parts.stream().map(Identifier::text).toList();
    }

    @Override
    public String toString() {
        return texts().stream().map(Names::quoteIfNeeded).collect(Collectors.joining("."));
    }
}

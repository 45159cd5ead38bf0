package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.List;

/** A type as written: its words in lower case, and the numbers in its parentheses. */
public record TypeName(Position position, String name, List<Integer> modifiers) {
    public TypeName {
        modifiers = List.copyOf(modifiers);
    }
}

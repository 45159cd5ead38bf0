package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;

/** A name as written, less its quotes. */
public record Identifier(Position position, String text, boolean quoted) {}

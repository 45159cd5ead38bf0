package dev.ravelsql.core.type;

/** A column of a result or of a plan node. */
public record Field(String name, DataType type) {}

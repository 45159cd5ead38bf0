package dev.ravelsql.engine.internal.catalog;

import dev.ravelsql.core.spi.Source;

/** An attached dataset. The engine holds its source until DETACH, and so does each statement that reads it. */
record Attachment(String name, Shared<Source> source, TableNames tableNames) {}

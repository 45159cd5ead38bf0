package dev.ravelsql.connectors.files;

/** One version of one file of a store. */
record DataFile(String key, OpenFile.Stamp stamp, FileLayout layout) {}

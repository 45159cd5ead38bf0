package dev.ravelsql.connectors.files.parquet;

import dev.ravelsql.cli.format.Format;
import java.util.List;
import dev.ravelsql.core.spi.Options;

/** Reads Parquet files. Hardwood parses their metadata; pages are decoded here, off the heap, on the query's threads. */
public final class ParquetConnector extends FileConnector {
    private static final Format FORMAT = ParquetLayout::of;

    public ParquetConnector() {
        super("parquet", "parquet|parq|pq", List.of(), "row groups");
    }

    @Override
    protected Format format(Options options) {
        return FORMAT;
    }
}

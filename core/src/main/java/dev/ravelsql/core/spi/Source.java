package dev.ravelsql.core.spi;

/** An opened location, shared by every query that names it. */
public interface Source extends AutoCloseable {
    /** The location with any secret removed, for plans and errors. */
    String location();

    /** The metadata that one query sees throughout, checked first if the source's freshness rule asks for that. */
    Dataset snapshot(ReadContext context);

    /** Checks the metadata and whatever is cached now, whatever the freshness rule. */
    void refresh(ReadContext context);

    /** Frees what is cached of the location, which closing leaves for the next to open it. It may follow closing. */
    default void forget() {}

    /** Called once no query reads it any more. */
    @Override
    void close();
}

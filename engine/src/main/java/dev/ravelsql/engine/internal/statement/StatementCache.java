package dev.ravelsql.engine.internal.statement;

import dev.ravelsql.parser.tree.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Recent queries by their text, with their plans. It has two generations: when the young one is full the old one goes,
 * but for the queries that were used meanwhile. So a hit takes no lock, and texts that come once evict no busy one.
 */
public final class StatementCache {
    private static final int QUERIES_PER_GENERATION = 128;
    private static final int LONGEST_TEXT = 8192;

    private volatile Map<String, ParsedStatement> young = new ConcurrentHashMap<>();
    private volatile Map<String, ParsedStatement> old = Map.of();

    public ParsedStatement parse(String sql) {
        ParsedStatement known = young.get(sql);
        if (known != null) {
            return known;
        }
        known = old.get(sql);
        ParsedStatement parsed = known != null ? known : new ParsedStatement(sql);
        if (parsed.statement() instanceof Statement.Select && sql.length() <= LONGEST_TEXT) {
            add(parsed);
        }
        return parsed;
    }

    private synchronized void add(ParsedStatement parsed) {
        if (young.size() >= QUERIES_PER_GENERATION) {
            old = young;
            young = new ConcurrentHashMap<>();
        }
        young.put(parsed.sql(), parsed);
    }

    /** Plans check their own validity. This only lets go of the tables that they name. */
    public synchronized void clear() {
        old = Map.of();
        young = new ConcurrentHashMap<>();
    }
}

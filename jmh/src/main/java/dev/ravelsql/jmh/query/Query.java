package dev.ravelsql.jmh.query;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Statements that are timed together. The last gives the answer. */
public record Query(String name, List<String> statements) {
    private static final Pattern ENTRY =
            Pattern.compile("^-- name: (\\w+)\\n(.*?);\\s*(?=^-- name:|\\z)", Pattern.MULTILINE | Pattern.DOTALL);

    /**
     * Reads a file of {@code src/main/sql}.
     *
     * @param stores the folder or URL that stands for {@code $STORES}
     * @param names the queries wanted, or none for all
     */
    public static List<Query> read(String file, String stores, List<String> names) throws IOException {
        String text = Files.readString(Stores.MODULE.resolve("src/main/sql").resolve(file))
                .replace("$STORES", stores);
        List<Query> all = ENTRY.matcher(text)
                .results()
                .map(entry -> new Query(entry.group(1), List.of(entry.group(2).split(";\n"))))
                .toList();
        return named(all, names);
    }

    public static Query of(String select) {
        return new Query(select, List.of(select));
    }

    /** Those that have these names, or all if there are no names. */
    public static List<Query> named(List<Query> all, List<String> names) {
        List<String> known = all.stream().map(Query::name).toList();
        if (!known.containsAll(names)) {
            throw new IllegalArgumentException("The queries are " + String.join(", ", known) + ".");
        }
        return all.stream()
                .filter(query -> names.isEmpty() || names.contains(query.name()))
                .toList();
    }

    /** The statements before the last. */
    public List<String> preamble() {
        return statements.subList(0, statements.size() - 1);
    }

    /** Whether the outermost query has an ORDER BY. */
    public boolean isOrdered() {
        return select().lastIndexOf("ORDER BY") > select().lastIndexOf("FROM");
    }

    public String select() {
        return statements.getLast();
    }
}

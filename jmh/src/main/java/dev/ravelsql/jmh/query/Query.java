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
        List<String> known = all.stream().map(Query::name).toList();
        if (!known.containsAll(names)) {
            throw new IllegalArgumentException("The queries of " + file + " are " + String.join(", ", known) + ".");
        }
        return all.stream()
                .filter(query -> names.isEmpty() || names.contains(query.name()))
                .toList();
    }

    public String select() {
        return statements.getLast();
    }
}

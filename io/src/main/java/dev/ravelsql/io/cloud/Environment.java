package dev.ravelsql.io.cloud;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where credentials may be lying about: a process's variables, and its user's home folder. */
public final class Environment {
    private final Map<String, String> variables;
    private final Path home;

    public Environment(Map<String, String> variables, Path home) {
        this.variables = Map.copyOf(variables);
        this.home = home;
    }

    /** A variable's value. An empty one counts as not set. */
    Optional<String> get(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
    }

    /** A path, in which a leading {@code ~} is the home folder. */
    public Path path(String text) {
        return text.equals("~") || text.startsWith("~/") ? Path.of(home.toString(), text.substring(1)) : Path.of(text);
    }
}

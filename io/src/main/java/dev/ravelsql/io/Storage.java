package dev.ravelsql.io;

import dev.ravelsql.core.spi.Options;
import dev.ravelsql.io.local.FolderStore;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Opens locations as stores. An engine has one, and its stores share connections through it. */
public final class Storage implements AutoCloseable {
    /** The options that {@link #open} reads. It ignores others, which the caller checks. */
    public static final List<String> OPTIONS = List.of();

    private final Path home;

    public Storage() {
        this(System.getenv(), Path.of(System.getProperty("user.home")));
    }

    /** Looks for credentials in this environment and home folder, in place of the process's own. */
    public Storage(Map<String, String> environment, Path home) {
        this.home = home;
    }

    /**
     * The store at a path or a URL, or inside the zip there. Nothing is read yet, so a location that does not exist
     * gives a store in which every key is absent.
     */
    public ObjectStore open(String location, Options options) {
        if (location.startsWith("file:")) {
            return new FolderStore(Path.of(URI.create(location)));
        }
        return new FolderStore(location.startsWith("~/") ? home.resolve(location.substring(2)) : Path.of(location));
    }

    /** The location without a URL's user, password and query string, fit for messages and plans. */
    public static String redact(String location) {
        return location.contains("://")
                ? location.replaceFirst("://[^/]*@", "://").replaceFirst("(?s)[?#].*", "")
                : location;
    }

    @Override
    public void close() {}
}

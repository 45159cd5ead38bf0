package dev.ravelsql.storage.zarr.metadata;

import dev.ravelsql.io.Keys;
import java.util.ArrayList;
import java.util.List;

/** Paths of groups and arrays: names joined by slashes, with none at either end. The root's is empty. */
public final class NodePaths {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_LENGTH = 1024;

    static final String LIMITS = "is past the limits of " + MAX_DEPTH + " levels and " + MAX_LENGTH + " characters";

    private NodePaths() {}

    public static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    static String parent(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    /** The groups that contain {@code path}, nearest first. */
    static List<String> ancestors(String path) {
        List<String> ancestors = new ArrayList<>();
        for (String at = path; !at.isEmpty(); at = parent(at)) {
            ancestors.add(parent(at));
        }
        return ancestors;
    }

    static boolean isValid(String path) {
        return path.length() <= MAX_LENGTH
                && Keys.isSafe(path)
                && path.chars().filter(c -> c == '/').count() < MAX_DEPTH;
    }
}

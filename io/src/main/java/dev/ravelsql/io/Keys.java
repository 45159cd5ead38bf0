package dev.ravelsql.io;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;

/** Keys come from metadata that strangers wrote, so every store checks them here. */
public final class Keys {
    private Keys() {}

    /** Whether {@code key} stays under the root on any file system or server, some of which split at a backslash. */
    public static boolean isSafe(String key) {
        int start = 0;
        for (int i = 0; i <= key.length() && !key.isEmpty(); i++) {
            char c = i < key.length() ? key.charAt(i) : '/';
            if (c == '\0') {
                return false;
            }
            if (c == '/' || c == '\\') {
                // An empty part, "." or "..".
                if (key.regionMatches(start, "..", 0, i - start)) {
                    return false;
                }
                start = i + 1;
            }
        }
        return true;
    }

    public static String require(String key) {
        if (!isSafe(key)) {
            throw new RavelException(
                    ErrorCode.INVALID_ARGUMENT, "The key '" + key + "' is not a path inside the store's root.");
        }
        return key;
    }

    /** Joins two paths, either of which may be empty. */
    public static String join(String parent, String child) {
        return parent.isEmpty() || child.isEmpty() ? parent + child : parent + "/" + child;
    }
}

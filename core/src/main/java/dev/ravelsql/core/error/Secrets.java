package dev.ravelsql.core.error;

import java.util.regex.Pattern;

/** Tells which SQL text must not be shown again. */
public final class Secrets {
    private static final Pattern HINT = Pattern.compile("(?i)://|jdbc:|secret|token|password|credential|key_id");

    private Secrets() {}

    /** Whether the text holds a URL, or a word that names a credential. */
    public static boolean mayBeIn(String sql) {
        return HINT.matcher(sql).find();
    }
}

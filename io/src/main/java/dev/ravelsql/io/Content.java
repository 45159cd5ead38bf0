package dev.ravelsql.io;

import dev.ravelsql.core.memory.Buffer;
import java.util.Optional;

/** The outcome of {@link ObjectStore#read}. */
public sealed interface Content {
    /** There is no such object. */
    record Absent() implements Content {}

    /** The object still has the version that the caller knows. */
    record Unchanged() implements Content {}

    /** The whole object. The caller closes {@code bytes}. */
    record Loaded(Buffer bytes, Optional<ObjectState.Version> version) implements Content {}
}

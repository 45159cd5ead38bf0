package dev.ravelsql.io;

import java.util.Optional;

/** What a store holds under a key at one moment. Equal states, other than {@link Unversioned}, mean equal contents. */
public sealed interface ObjectState {
    /** The state of an object that exists. */
    static ObjectState of(Optional<Version> version) {
        return version.isPresent() ? version.get() : new Unversioned();
    }

    /** There is no such object. */
    record Absent() implements ObjectState {}

    /** The object exists, but a change to it might go unnoticed, so nothing read from it may be cached. */
    record Unversioned() implements ObjectState {}

    /** A strong ETag, or a file's identity, size and time. It means something only for the key that it came from. */
    record Version(String tag) implements ObjectState {}
}

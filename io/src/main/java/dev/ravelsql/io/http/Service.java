package dev.ravelsql.io.http;

import java.net.URI;
import java.util.Optional;

/** What differs between a web server, S3 and GCS: where a key lives, and who is asking. */
public interface Service {
    URI locate(String key);

    /** The request for a page of the folder {@code prefix}, in S3's ListObjectsV2 form, if the service has listings. */
    default Optional<URI> listing(String prefix, Optional<String> continuation) {
        return Optional.empty();
    }

    /** The credentials that the user gave for this location. They go with every request. */
    Credentials given();

    /** Where to look for credentials if none were given. Those may be stale, or meant for something else. */
    default Optional<Credentials> ambient() {
        return Optional.empty();
    }

    /** Takes note of where a refusal says that the objects are, and says whether the request was sent amiss. */
    default boolean relocate(Refusal refusal) {
        return false;
    }
}

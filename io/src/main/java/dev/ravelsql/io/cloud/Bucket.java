package dev.ravelsql.io.cloud;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.io.Failures;
import dev.ravelsql.io.Keys;
import dev.ravelsql.io.http.Url;
import java.net.URI;
import java.util.Optional;

/** A bucket, and the prefix within it that is a store's root. The prefix is taken as typed, with no percent-decoding. */
record Bucket(String name, String root) {
    static Bucket of(Url location) {
        if (!location.userInfo().isEmpty()
                || !location.query().isEmpty()
                || !location.host().matches("\\w[\\w.-]*")) {
            throw Failures.of(
                    ErrorCode.INVALID_ARGUMENT,
                    location.toString(),
                    "a bucket's location has only its name and a path. Credentials and endpoints go in options");
        }
        return new Bucket(location.host(), Keys.require(location.path().replaceFirst("^/", "")));
    }

    URI locate(Url base, String key) {
        return base.resolve(Keys.join(root, key));
    }

    URI listing(Url base, String folder, Optional<String> continuation) {
        String prefix = Keys.join(root, folder);
        String query = "delimiter=%2F&list-type=2"
                + (prefix.isEmpty() ? "" : "&prefix=" + Url.encode(prefix + "/"))
                + continuation
                        .map(token -> "&continuation-token=" + Url.encode(token))
                        .orElse("");
        return new Url(base.scheme(), "", base.host(), base.path().isEmpty() ? "/" : base.path(), query).resolve("");
    }

    /** The bucket's URL on a service that takes its name in the path. */
    Url under(Url endpoint) {
        return new Url(endpoint.scheme(), "", endpoint.host(), endpoint.path() + "/" + name, "");
    }
}

package dev.ravelsql.io.cloud;

import dev.ravelsql.core.spi.Options;
import dev.ravelsql.io.http.Credentials;
import dev.ravelsql.io.http.Retrier;
import dev.ravelsql.io.http.Service;
import dev.ravelsql.io.http.Url;
import java.net.URI;
import java.util.Optional;

/** A bucket on Google Cloud Storage, through its XML API. */
public final class GcsService implements Service {
    private final Bucket bucket;
    private final Url base;
    private final Credentials given;
    private final Optional<Credentials> ambient;

    public GcsService(Url location, Options options, Environment environment, Retrier retrier) {
        bucket = Bucket.of(location);
        Optional<String> chosen = options.get("ENDPOINT");
        String endpoint = chosen.or(() -> environment
                        .get("STORAGE_EMULATOR_HOST")
                        .map(host -> host.contains("://") ? host : "http://" + host))
                .orElse("https://storage.googleapis.com");
        base = bucket.under(Url.endpoint(endpoint, "The GCS endpoint"));
        Optional<Credentials> token = options.get("TOKEN").map(Credentials::bearer);
        boolean anonymous = options.isSet("ANONYMOUS");
        given = anonymous ? Credentials.NONE : token.orElse(Credentials.NONE);
        // Whoever gets a bearer token can use it, so a statement cannot name the host that gets the machine's own.
        ambient = anonymous || token.isPresent() || chosen.isPresent()
                ? Optional.empty()
                : Optional.of(new GoogleCredentials(environment, retrier));
    }

    @Override
    public URI locate(String key) {
        return bucket.locate(base, key);
    }

    @Override
    public Optional<URI> listing(String prefix, Optional<String> continuation) {
        return Optional.of(bucket.listing(base, prefix, continuation));
    }

    @Override
    public Credentials given() {
        return given;
    }

    @Override
    public Optional<Credentials> ambient() {
        return ambient;
    }
}

package dev.ravelsql.io.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ravelsql.core.spi.Options;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.Map;

/** A plain web server. It gets the credentials in its URL or its options, and never any from the environment. */
public final class WebService implements Service {
    private final Url root;
    private final Credentials given;

    public WebService(Url root, Options options) {
        this.root = root;
        this.given = options.get("TOKEN").map(Credentials::bearer).orElseGet(() -> basic(root.userInfo()));
    }

    private static Credentials basic(String userInfo) {
        if (userInfo.isEmpty()) {
            return Credentials.NONE;
        }
        String pair = URLDecoder.decode(Url.repair(userInfo).replace("+", "%2B"), UTF_8);
        byte[] bytes = (pair.contains(":") ? pair : pair + ":").getBytes(UTF_8);
        return (_, _, _) ->
                Map.of("Authorization", "Basic " + Base64.getEncoder().encodeToString(bytes));
    }

    @Override
    public URI locate(String key) {
        return root.resolve(key);
    }

    @Override
    public Credentials given() {
        return given;
    }
}

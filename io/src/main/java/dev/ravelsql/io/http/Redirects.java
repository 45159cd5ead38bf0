package dev.ravelsql.io.http;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.io.Failures;
import java.net.URI;
import java.net.URISyntaxException;

/** Where a redirect may lead, and what may go with it. A target can be a signed URL, so no message quotes one. */
final class Redirects {
    private Redirects() {}

    static URI follow(String name, URI from, String location) {
        try {
            URI to = from.resolve(new URI(location.replace(" ", "%20")));
            if (to.getHost() != null
                    && (isSecure(to) || ("http".equalsIgnoreCase(to.getScheme()) && !isSecure(from)))) {
                return to;
            }
        } catch (URISyntaxException e) {
            throw Failures.of(ErrorCode.IO_ERROR, name, "it redirects to a malformed URL");
        }
        throw Failures.of(
                ErrorCode.IO_ERROR,
                name,
                "it redirects to a URL that is not " + (isSecure(from) ? "https" : "http(s)"));
    }

    /** Credentials go only to the origin that they were given for, or to the same host's https. */
    static boolean mayAuthorize(URI home, URI target) {
        boolean sameService = isSecure(home) == isSecure(target) && port(home) == port(target);
        boolean upgraded = !isSecure(home) && port(home) == 80 && isSecure(target) && port(target) == 443;
        return home.getHost().equalsIgnoreCase(target.getHost()) && (sameService || upgraded);
    }

    /** Whether {@code target} is the object on a mirror, whose "not found" can be believed, unlike a login page's. */
    static boolean namesSameObject(URI home, URI target, String key) {
        String path = home.getPath();
        return target.getPath()
                .endsWith(key.isEmpty() ? path.substring(Math.max(0, path.lastIndexOf('/'))) : "/" + key);
    }

    private static boolean isSecure(URI uri) {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    private static int port(URI uri) {
        return uri.getPort() >= 0 ? uri.getPort() : isSecure(uri) ? 443 : 80;
    }
}

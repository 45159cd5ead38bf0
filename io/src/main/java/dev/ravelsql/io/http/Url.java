package dev.ravelsql.io.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.io.Failures;
import dev.ravelsql.io.Keys;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A URL as a person typed it, with the parts that may be secret kept apart. Its text form leaves them out. */
public record Url(String scheme, String userInfo, String host, String path, String query) {
    private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*)://");
    private static final Pattern PARTS = Pattern.compile(
            SCHEME
                    + "(?:([^/?#]*)@)?((?:[\\w.-]++|\\[[\\p{XDigit}:.]++])(?::\\d{1,5})?)(/[^?#]*+)?(?:\\?([^#]*+))?(#.*)?",
            Pattern.DOTALL);
    private static final Pattern ILLEGAL = Pattern.compile("%(?!\\p{XDigit}{2})|[^\\w.~!$&'()*+,;=:@/?%-]+");

    /** The scheme in lower case, if {@code text} starts as a URL does. */
    public static Optional<String> schemeOf(String text) {
        Matcher scheme = SCHEME.matcher(text);
        return scheme.lookingAt() ? Optional.of(scheme.group(1).toLowerCase(Locale.ROOT)) : Optional.empty();
    }

    public static Optional<Url> parse(String text) {
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String scheme = parts.group(1).toLowerCase(Locale.ROOT);
        // Only the web has fragments. In a bucket, # is a character of the key.
        boolean inKey = !scheme.matches("https?") && parts.group(4) != null && parts.group(5) == null;
        String path = Objects.toString(parts.group(4), "") + (inKey ? Objects.toString(parts.group(6), "") : "");
        int end = path.length();
        while (path.startsWith("/", end - 1)) {
            end--;
        }
        return Optional.of(new Url(
                scheme,
                Objects.toString(parts.group(2), ""),
                parts.group(3),
                path.substring(0, end),
                Objects.toString(parts.group(5), "")));
    }

    /** The base URL of a service, from the option or variable called {@code source}. */
    public static Url endpoint(String text, String source) {
        return parse(text)
                .filter(url -> url.scheme.matches("https?") && url.userInfo.isEmpty() && url.query.isEmpty())
                .orElseThrow(() -> new RavelException(
                        ErrorCode.INVALID_ARGUMENT, source + " must be a URL like 'https://host:9000'."));
    }

    /** Percent-encodes all but the characters that mean the same to every server, as SigV4 also asks. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    /** Encodes what a URL may not hold, such as a space, and keeps the escapes that are there. */
    public static String repair(String text) {
        return ILLEGAL.matcher(text).replaceAll(match -> encode(match.group()));
    }

    /** The address of {@code key} under this URL, with the query string but not the user. */
    public URI resolve(String key) {
        String target =
                Keys.join(scheme + "://" + host + repair(path), encode(key).replace("%2F", "/"));
        try {
            return new URI(query.isEmpty() ? target : target + "?" + repair(query)).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw Failures.of(ErrorCode.INVALID_ARGUMENT, toString(), "it is not a valid URL (" + e.getReason() + ")");
        }
    }

    @Override
    public String toString() {
        return scheme + "://" + host + path;
    }
}

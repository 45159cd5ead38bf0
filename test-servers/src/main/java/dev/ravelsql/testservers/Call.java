package dev.ravelsql.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** A request as the server got it. */
public record Call(String method, URI uri, Headers headers, String body) {
    /** The decoded path without its first slash. */
    public String key() {
        return uri.getPath().substring(1);
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.getFirst(name));
    }

    /** A parameter of the query string, or of a posted form. */
    public Optional<String> parameter(String name) {
        String form = method.equals("POST") ? body : Objects.toString(uri.getRawQuery(), "");
        return Arrays.stream(form.split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst();
    }

    public Call without(String header) {
        Headers rest = new Headers(headers);
        rest.remove(header);
        return new Call(method, uri, rest, body);
    }
}

package dev.ravelsql.testservers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A response, and the way in which its body is sent. */
public record Reply(int status, Map<String, String> headers, ByteBuffer body, Delivery delivery) {
    public enum Delivery {
        WHOLE,
        /** With no Content-Length. */
        CHUNKED,
        /** Half of the body, and then the connection closes. */
        CUT,
        /** Half of the body, and then silence. */
        STALLED,
        /** Not even a status line. */
        SILENT
    }

    public static Reply of(int status) {
        return of(status, "");
    }

    public static Reply of(int status, String body) {
        return new Reply(status, Map.of(), ByteBuffer.wrap(body.getBytes(UTF_8)), Delivery.WHOLE);
    }

    public static Reply redirect(String location) {
        return of(302).with("Location", location);
    }

    /** An error in the form that S3 and GCS use. */
    public static Reply error(int status, String code) {
        return of(status, "<?xml version=\"1.0\"?><Error><Code>" + code + "</Code></Error>");
    }

    public Reply with(String header, String value) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.put(header, value);
        return new Reply(status, changed, body, delivery);
    }

    public Reply without(String header) {
        Map<String, String> changed = new HashMap<>(headers);
        changed.remove(header);
        return new Reply(status, changed, body, delivery);
    }

    public Reply withBody(byte[] bytes) {
        return new Reply(status, headers, ByteBuffer.wrap(bytes), delivery);
    }

    public Reply sent(Delivery how) {
        return new Reply(status, headers, body, how);
    }
}

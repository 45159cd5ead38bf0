package dev.ravelsql.io.http;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.net.http.HttpHeaders;
import java.net.http.HttpResponse;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** A status and headers, with the body still to come. */
final class Response implements AutoCloseable {
    /** S3 can leave {@code aws-chunked}, which describes only the upload, on an object. */
    private static final Set<String> PLAIN_ENCODINGS = Set.of("", "identity", "aws-chunked");

    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes[ =](\\d{1,18})-(\\d{1,18})/(\\d{1,18})");

    /** The bytes from {@code start} up to {@code end} of an object of {@code size} bytes. */
    record ContentRange(long start, long end, long size) {}

    private final HttpResponse.ResponseInfo info;
    private final Exchange exchange;

    Response(HttpResponse.ResponseInfo info, Exchange exchange) {
        this.info = info;
        this.exchange = exchange;
    }

    /** A 200 whose Content-Range shows only a part counts as a 206, lest the part pass for the object. */
    int status() {
        boolean part = contentRange()
                .filter(range -> range.end() - range.start() != range.size())
                .isPresent();
        return info.statusCode() == 200 && part ? 206 : info.statusCode();
    }

    Optional<ContentRange> contentRange() {
        return header("Content-Range")
                .map(CONTENT_RANGE::matcher)
                .filter(Matcher::matches)
                .map(range -> new ContentRange(
                        Long.parseLong(range.group(1)),
                        Long.parseLong(range.group(2)) + 1,
                        Long.parseLong(range.group(3))));
    }

    HttpHeaders headers() {
        return info.headers();
    }

    Optional<String> header(String name) {
        return info.headers().firstValue(name);
    }

    private String encoding() {
        return header("Content-Encoding").orElse("").toLowerCase(Locale.ROOT);
    }

    /** Whether the body's bytes are the object's. Some servers compress although they were asked not to. */
    boolean isPlain() {
        return PLAIN_ENCODINGS.contains(encoding());
    }

    /** The length of the decoded body, if the headers tell it. */
    OptionalLong length() {
        return header("Content-Length").filter(text -> isPlain() && text.matches("\\d{1,18}")).stream()
                .mapToLong(Long::parseLong)
                .findFirst();
    }

    /** The body as it was sent. */
    Exchange raw() {
        return exchange;
    }

    /** The body without its Content-Encoding. */
    InputStream decoded() throws IOException {
        if (isPlain()) {
            return exchange;
        }
        if (encoding().equals("gzip") || encoding().equals("x-gzip")) {
            return new GZIPInputStream(exchange, 16 << 10);
        }
        throw new IOException("the server sent it with the unsupported Content-Encoding " + encoding());
    }

    /** Fills {@code target} with all that is left of a plain body. */
    void readRest(MemorySegment target) throws IOException {
        if (exchange.read(target) < target.byteSize()) {
            throw new IOException("the body was cut short");
        }
        if (exchange.read() >= 0) {
            throw new IOException("the body is longer than its headers say");
        }
    }

    @Override
    public void close() {
        exchange.close();
    }
}

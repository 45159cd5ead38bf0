package dev.ravelsql.io.http;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.io.Failures;
import dev.ravelsql.io.Keys;
import dev.ravelsql.io.ObjectStore.Child;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** The pages of a ListObjectsV2 reply, which S3 and GCS's XML API both send. */
final class Listing {
    private static final int LARGEST_PAGE = 8 << 20;
    private static final int MOST_CHILDREN = 1_000_000;
    private static final int MOST_PAGES = 10_000;

    record Page(List<Child> children, Optional<String> continuation) {}

    private Listing() {}

    static List<Child> collect(String name, Function<Optional<String>, Page> pages) {
        Set<Child> children = new TreeSet<>(Comparator.comparing(Child::name).thenComparing(Child::isFolder));
        Optional<String> continuation = Optional.empty();
        for (int count = 0; count < MOST_PAGES && children.size() <= MOST_CHILDREN; count++) {
            Page page = pages.apply(continuation);
            children.addAll(page.children());
            if (page.continuation().isEmpty()) {
                return List.copyOf(children);
            }
            if (page.continuation().equals(continuation)) {
                throw Failures.of(ErrorCode.IO_ERROR, name, "the server sends the same page again");
            }
            continuation = page.continuation();
        }
        throw Failures.of(
                ErrorCode.LIMIT_EXCEEDED, name, "it has over " + MOST_CHILDREN + " names or " + MOST_PAGES + " pages");
    }

    static Page parse(Response response) throws IOException {
        Element result = document(response.decoded().readNBytes(LARGEST_PAGE));
        List<String> continuation = texts(result, "NextContinuationToken");
        boolean truncated = texts(result, "IsTruncated").contains("true");
        if (!result.getTagName().equals("ListBucketResult") || (truncated && continuation.isEmpty())) {
            throw new IOException("the reply is not a ListObjectsV2 result");
        }
        String prefix = texts(result, "Prefix").stream().findFirst().orElse("");
        List<Child> children = new ArrayList<>();
        for (Element object : elements(result, "Contents")) {
            texts(object, "Key").forEach(key -> child(prefix, key).ifPresent(children::add));
        }
        for (Element folder : elements(result, "CommonPrefixes")) {
            texts(folder, "Prefix").forEach(key -> child(prefix, key).ifPresent(children::add));
        }
        return new Page(children, truncated ? Optional.of(continuation.getFirst()) : Optional.empty());
    }

    /** Nothing for the marker that some tools store under a folder's own name, or a name that no key may have. */
    private static Optional<Child> child(String prefix, String key) {
        boolean folder = key.endsWith("/");
        if (key.length() <= prefix.length()) {
            return Optional.empty();
        }
        String path = folder ? key.substring(0, key.length() - 1) : key;
        String name = path.substring(path.lastIndexOf('/') + 1);
        return !name.isEmpty() && Keys.isSafe(name) ? Optional.of(new Child(name, folder)) : Optional.empty();
    }

    private static Element document(byte[] xml) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            DocumentBuilder builder = factory.newDocumentBuilder();
            // The default handler prints to standard error.
            builder.setErrorHandler(new DefaultHandler());
            return builder.parse(new ByteArrayInputStream(xml)).getDocumentElement();
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException("the reply is not valid XML", e);
        }
    }

    private static List<Element> elements(Element parent, String tag) {
        NodeList nodes = parent.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(node -> node.getNodeName().equals(tag))
                .map(Element.class::cast)
                .toList();
    }

    private static List<String> texts(Element parent, String tag) {
        return elements(parent, tag).stream().map(Element::getTextContent).toList();
    }
}

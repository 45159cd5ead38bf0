package dev.ravelsql.testservers;

import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.gaul.s3proxy.AuthenticationType;
import org.gaul.s3proxy.S3Proxy;
import org.jclouds.ContextBuilder;
import org.jclouds.blobstore.BlobStoreContext;

/**
 * S3Proxy in this process, checking signatures. Each folder under the root is a bucket, and a file that everyone
 * may read is public. A module that uses this
 * declares {@code org.gaul:s3proxy} itself.
 */
public final class S3Server implements AutoCloseable {
    public static final String KEY_ID = "test-key-id";
    public static final String SECRET = "test-secret";

    private final BlobStoreContext blobs;
    private final S3Proxy proxy;

    public S3Server(Path root) throws Exception {
        Properties properties = new Properties();
        properties.setProperty("jclouds.filesystem.basedir", root.toString());
        blobs = ContextBuilder.newBuilder("filesystem")
                .credentials(KEY_ID, SECRET)
                .overrides(properties)
                .build(BlobStoreContext.class);
        proxy = S3Proxy.builder()
                .blobStore(blobs.getBlobStore())
                .endpoint(URI.create("http://127.0.0.1:0"))
                .awsAuthentication(AuthenticationType.AWS_V4, KEY_ID, SECRET)
                .build();
        proxy.start();
    }

    public String url() {
        return "http://127.0.0.1:" + proxy.getPort();
    }

    /** The options of ATTACH that reach this server. */
    public Map<String, String> options() {
        return Map.of("ENDPOINT", url(), "KEY_ID", KEY_ID, "SECRET", SECRET);
    }

    @Override
    public void close() {
        try (blobs) {
            proxy.stop();
        } catch (Exception e) {
            throw new IllegalStateException("S3Proxy did not stop", e);
        }
    }
}

package dev.ravelsql.io.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.spi.Options;
import dev.ravelsql.io.http.Patience;
import dev.ravelsql.io.http.Refusal;
import dev.ravelsql.io.http.Retrier;
import dev.ravelsql.io.http.Transport;
import dev.ravelsql.io.http.Url;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The addresses of the real services, which no test contacts. */
class AddressTest {
    @TempDir
    Path home;

    private S3Service s3(String location) {
        return new S3Service(Url.parse(location).orElseThrow(), Options.NONE, new Environment(Map.of(), home));
    }

    private static Refusal movedTo(String region) {
        return new Refusal(301, HttpHeaders.of(Map.of("x-amz-bucket-region", List.of(region)), (_, _) -> true), "");
    }

    @Test
    void s3FollowsTheBucketToItsRegion() {
        S3Service service = s3("s3://my-bucket/a b/");
        assertThat(service.locate("t/0")).hasToString("https://my-bucket.s3.us-east-1.amazonaws.com/a%20b/t/0");
        assertThat(service.relocate(movedTo("eu-west-2"))).isTrue();
        assertThat(service.relocate(movedTo("other.example/"))).isFalse();
        assertThat(service.listing("t", Optional.empty()))
                .contains(URI.create(
                        "https://my-bucket.s3.eu-west-2.amazonaws.com/?delimiter=%2F&list-type=2&prefix=a%20b%2Ft%2F"));
    }

    @Test
    void theProfileNamesTheRegionOrTheEndpoint() throws IOException {
        Path config = Files.createDirectory(home.resolve(".aws")).resolve("config");
        Files.writeString(config, "[default]\nregion = eu-west-1\n");
        assertThat(s3("s3://bucket").locate("x")).hasHost("bucket.s3.eu-west-1.amazonaws.com");
        Files.writeString(config, "[default]\nendpoint_url = http://127.0.0.1:9000\n");
        assertThat(s3("s3://bucket").locate("x")).hasToString("http://127.0.0.1:9000/bucket/x");
    }

    @Test
    void aBucketWithDotsGoesInThePath() {
        assertThat(s3("s3://my.bucket").locate("x")).hasToString("https://s3.us-east-1.amazonaws.com/my.bucket/x");
    }

    @Test
    void aHashIsPartOfABucketsPrefix() {
        assertThat(s3("s3://bucket/run#2/s/").locate("x")).hasPath("/run#2/s/x");
    }

    @Test
    void gcsUsesTheXmlApi() {
        try (Transport transport = new Transport()) {
            GcsService service = new GcsService(
                    Url.parse("gs://bucket/s").orElseThrow(),
                    Options.NONE,
                    new Environment(Map.of(), home),
                    new Retrier(transport, Patience.of(Options.NONE)));
            assertThat(service.locate("x")).hasToString("https://storage.googleapis.com/bucket/s/x");
        }
    }
}

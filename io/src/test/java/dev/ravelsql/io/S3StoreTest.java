package dev.ravelsql.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.spi.Options;
import dev.ravelsql.io.ObjectStore.Child;
import dev.ravelsql.testservers.Reply;
import dev.ravelsql.testservers.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class S3StoreTest extends StoreFixture {
    private static final String KEY = "a b/c+d=%*~&.0";
    private static final byte[] DATA = noise(5000, 1);

    @TempDir
    static Path buckets;

    private static S3Server s3;

    @BeforeAll
    static void startS3() throws Exception {
        Path file = buckets.resolve("private/s.zarr/" + KEY);
        Files.createDirectories(file.getParent());
        Files.write(file, DATA);
        Files.setPosixFilePermissions(
                Files.write(buckets.resolve("private/s.zarr/x"), DATA), Set.of(PosixFilePermission.OWNER_READ));
        Path many = Files.createDirectories(buckets.resolve("private/many"));
        for (int i = 0; i < 1005; i++) {
            Files.write(many.resolve("k+" + i), new byte[1]);
        }
        s3 = new S3Server(buckets);
    }

    @AfterAll
    static void stopS3() {
        s3.close();
    }

    private ObjectStore signed(String location) {
        return storage(Map.of()).open(location, new Options(s3.options()));
    }

    private Map<String, String> keysInEnvironment(String endpoint, String secret) {
        return Map.of(
                "AWS_ENDPOINT_URL", endpoint, "AWS_ACCESS_KEY_ID", S3Server.KEY_ID, "AWS_SECRET_ACCESS_KEY", secret);
    }

    @Test
    void signsReadsAndListings() {
        ObjectStore store = signed("s3://private/s.zarr");
        assertThat(readAll(store, KEY)).isEqualTo(DATA);
        assertThat(read(store, KEY, 10, 20)).isEqualTo(Arrays.copyOfRange(DATA, 10, 30));
        assertThat(isAbsent(store, "nothing")).isTrue();
        assertThat(store.list("", query)).containsExactly(new Child("a b", true), new Child("x", false));
        assertThat(store.list("a b", query)).containsExactly(new Child("c+d=%*~&.0", false));
        assertThat(signed("s3://private").list("many", query)).hasSize(1005).contains(new Child("k+999", false));
    }

    @Test
    void aMissingBucketOrAWrongSecretIsNotAbsence() {
        assertFails(ErrorCode.STORE_NOT_FOUND, () -> signed("s3://missing").state("x", query))
                .hasMessageContaining("NoSuchBucket");
        ObjectStore store = open(
                "s3://private/s.zarr",
                "ENDPOINT",
                s3.url(),
                "KEY_ID",
                S3Server.KEY_ID,
                "SECRET",
                "hunter2",
                "FORBIDDEN_IS_ABSENT",
                "true");
        assertFails(ErrorCode.ACCESS_DENIED, () -> readAll(store, KEY))
                .hasMessageContainingAll(KEY, "SignatureDoesNotMatch")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void takesKeysFromTheEnvironment() {
        Map<String, String> environment = keysInEnvironment(s3.url(), S3Server.SECRET);
        assertThat(readAll(open(environment, "s3://private/s.zarr"), KEY)).isEqualTo(DATA);
        assertFails(
                ErrorCode.ACCESS_DENIED,
                () -> readAll(open(environment, "s3://private/s.zarr", "ANONYMOUS", "true"), "x"));
        assertFails(ErrorCode.ACCESS_DENIED, () -> readAll(open(environment, s3.url() + "/private/s.zarr"), "x"));
        assertFails(
                        ErrorCode.ACCESS_DENIED,
                        () -> readAll(open(keysInEnvironment(s3.url(), "stale"), "s3://private/s.zarr"), "x"))
                .hasMessageContaining("SignatureDoesNotMatch");
    }

    @Test
    void takesKeysFromAProfile() throws IOException {
        Path aws = Files.createDirectory(home.resolve(".aws"));
        Files.writeString(aws.resolve("config"), "[profile sso]\nsso_session = x\n");
        Files.writeString(aws.resolve("credentials"), """
                [default]
                aws_access_key_id = wrong
                aws_secret_access_key = wrong
                [lab]
                aws_access_key_id = %s
                aws_secret_access_key = %s
                """.formatted(S3Server.KEY_ID, S3Server.SECRET));
        Map<String, String> environment = Map.of("AWS_PROFILE", "lab", "AWS_ENDPOINT_URL_S3", s3.url());
        assertThat(readAll(open(environment, "s3://private/s.zarr"), KEY)).isEqualTo(DATA);
        Map.of("typo", "is not in", "sso", "sso_session")
                .forEach((profile, problem) -> assertFails(
                                ErrorCode.INVALID_ARGUMENT,
                                () -> readAll(open(environment, "s3://private", "PROFILE", profile), KEY))
                        .hasMessageContaining(problem));
    }

    @Test
    void staleKeysDoNotBreakAPublicBucket() throws IOException {
        put("public/x", DATA);
        Files.writeString(Files.createDirectory(home.resolve(".aws")).resolve("config"), "not a profile");
        server.answer(call -> call.header("Authorization").isPresent()
                ? Reply.error(403, "InvalidAccessKeyId")
                : call.key().equals("public/x") ? server.file(call) : Reply.error(403, "AccessDenied"));
        for (Map<String, String> environment :
                List.of(keysInEnvironment(server.url(), "stale"), Map.of("AWS_ENDPOINT_URL", server.url()))) {
            ObjectStore store = open(environment, "s3://public", "FORBIDDEN_IS_ABSENT", "true");
            assertThat(isAbsent(store, "y")).isTrue();
            assertThat(readAll(store, "x")).isEqualTo(DATA);
        }
    }

    @Test
    void keysThatExpireDoNotMakeChunksAbsent() {
        put("private/x", DATA);
        ObjectStore store = open(keysInEnvironment(server.url(), "s"), "s3://private", "FORBIDDEN_IS_ABSENT", "true");
        assertThat(readAll(store, "x")).isEqualTo(DATA);
        server.answer(call -> call.header("Authorization").isPresent()
                ? Reply.error(400, "ExpiredToken")
                : Reply.error(403, "AccessDenied"));
        assertFails(ErrorCode.IO_ERROR, () -> isAbsent(store, "x")).hasMessageContaining("ExpiredToken");
    }

    @Test
    void findsTheRegionOnceAndSendsTheSessionToken() {
        put("far/x", DATA);
        server.answer(call -> call.header("Authorization").orElseThrow().contains("/ap-south-1/s3/")
                ? server.file(call)
                : Reply.error(301, "PermanentRedirect").with("x-amz-bucket-region", "ap-south-1"));
        ObjectStore store =
                open("s3://far", "ENDPOINT", server.url(), "KEY_ID", "id", "SECRET", "s", "SESSION_TOKEN", "t");
        assertThat(readAll(store, "x")).isEqualTo(DATA);
        assertThat(readAll(store, "x")).isEqualTo(DATA);
        assertThat(server.calls())
                .hasSize(3)
                .allMatch(call -> call.header("x-amz-security-token").equals(Optional.of("t")));
    }
}

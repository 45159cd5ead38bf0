package dev.ravelsql.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.io.ObjectStore.Child;
import dev.ravelsql.testservers.Call;
import dev.ravelsql.testservers.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against a look-alike of the XML API and the token server. */
class GcsStoreTest extends StoreFixture {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Map<String, String> environment;
    private byte[] data;

    @BeforeEach
    void serveBuckets() {
        data = put("private/s/x", put("public/s/x", noise(100, 1)));
        environment = new HashMap<>(Map.of("STORAGE_EMULATOR_HOST", server.url()));
        server.answer(call -> {
            if (call.key().equals("token")) {
                return call.parameter("refresh_token").equals(Optional.of("revoked"))
                        ? Reply.of(400, "{\"error\": \"invalid_grant\"}")
                        : Reply.of(200, "{\"access_token\": \"granted\", \"expires_in\": 3599}");
            }
            boolean allowed = call.header("Authorization")
                    .map("Bearer granted"::equals)
                    .orElse(call.key().startsWith("public"));
            return allowed ? server.file(call) : Reply.error(403, "AccessDenied");
        });
    }

    private List<Call> grants() {
        return server.calls().stream()
                .filter(call -> call.method().equals("POST"))
                .toList();
    }

    private void logIn(String refreshToken) throws IOException {
        Path file =
                Files.createDirectories(home.resolve(".config/gcloud")).resolve("application_default_credentials.json");
        JSON.writeValue(
                file.toFile(),
                Map.of(
                        "type",
                        "authorized_user",
                        "client_id",
                        "id",
                        "client_secret",
                        "s",
                        "refresh_token",
                        refreshToken,
                        "token_uri",
                        server.url() + "/token"));
    }

    @Test
    void aPublicBucketNeedsNothingAndAPrivateOneTakesAToken() {
        environment.put("GOOGLE_APPLICATION_CREDENTIALS", home + "/missing.json");
        assertThat(readAll(open(environment, "gs://public/s"), "x")).isEqualTo(data);
        assertThat(readAll(open(environment, "gs://private/s", "TOKEN", "granted"), "x"))
                .isEqualTo(data);
        assertFails(ErrorCode.ACCESS_DENIED, () -> readAll(open(environment, "gs://private/s"), "x"))
                .hasMessageContaining("missing.json");
    }

    @Test
    void aUsersLoginIsTradedOnceAndNeverForANamedEndpoint() throws IOException {
        logIn("1//a+b");
        assertFails(ErrorCode.ACCESS_DENIED, () -> readAll(open("gs://private/s", "ENDPOINT", server.url()), "x"));
        assertThat(grants()).isEmpty();

        ObjectStore store = open(environment, "gs://private/s");
        assertThat(readAll(store, "x")).isEqualTo(data);
        assertThat(isAbsent(store, "y")).isTrue();
        assertThat(grants())
                .extracting(call -> call.parameter("refresh_token").orElseThrow())
                .containsExactly("1//a+b");

        logIn("revoked");
        assertThat(readAll(open(environment, "gs://public/s"), "x")).isEqualTo(data);
        assertFails(ErrorCode.ACCESS_DENIED, () -> readAll(open(environment, "gs://private/s"), "x"))
                .hasMessageContaining("invalid_grant");
    }

    @Test
    void aServiceAccountSignsAnAssertion() throws IOException, GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(1024);
        KeyPair keys = generator.generateKeyPair();
        String pem = "-----BEGIN PRIVATE KEY-----\n"
                + Base64.getMimeEncoder().encodeToString(keys.getPrivate().getEncoded())
                + "\n-----END PRIVATE KEY-----\n";
        JSON.writeValue(
                home.resolve("key.json").toFile(),
                Map.of(
                        "type",
                        "service_account",
                        "client_email",
                        "reader@project.example",
                        "private_key",
                        pem,
                        "token_uri",
                        server.url() + "/token"));
        environment.put("GOOGLE_APPLICATION_CREDENTIALS", "~/key.json");
        assertThat(readAll(open(environment, "gs://private/s"), "x")).isEqualTo(data);

        String[] parts =
                grants().getFirst().parameter("assertion").orElseThrow().split("\\.", -1);
        Signature check = Signature.getInstance("SHA256withRSA");
        check.initVerify(keys.getPublic());
        check.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        assertThat(check.verify(Base64.getUrlDecoder().decode(parts[2]))).isTrue();
        JsonNode claims = JSON.readTree(Base64.getUrlDecoder().decode(parts[1]));
        assertThat(claims.get("iss").asText()).isEqualTo("reader@project.example");
        assertThat(claims.get("aud").asText()).isEqualTo(server.url() + "/token");
    }

    @Test
    void listsPageByPage() {
        server.answer(call -> Reply.of(
                200,
                "<ListBucketResult xmlns='http://doc.s3.amazonaws.com/2006-03-01'><Prefix>"
                        + call.parameter("prefix").orElseThrow() + "</Prefix>"
                        + (call.parameter("continuation-token").equals(Optional.of("a+b="))
                                ? "<IsTruncated>false</IsTruncated><CommonPrefixes><Prefix>s/t/</Prefix></CommonPrefixes>"
                                : "<IsTruncated>true</IsTruncated><NextContinuationToken>a+b=</NextContinuationToken>"
                                        + "<Contents><Key>s/</Key></Contents><Contents><Key>s/..</Key></Contents>"
                                        + "<Contents><Key>s/x&amp;y</Key></Contents>")
                        + "</ListBucketResult>"));
        ObjectStore store = open(environment, "gs://public/s", "RETRIES", "0");
        assertThat(store.list("", query)).containsExactly(new Child("t", true), new Child("x&y", false));

        for (String reply : List.of(
                "<html/>",
                "<ListBucketResult>",
                "<!DOCTYPE a><ListBucketResult/>",
                "<ListBucketResult><IsTruncated>true</IsTruncated><NextContinuationToken>1</NextContinuationToken></ListBucketResult>")) {
            server.answer(_ -> Reply.of(200, reply));
            assertFails(ErrorCode.IO_ERROR, () -> store.list("", query));
        }
    }
}

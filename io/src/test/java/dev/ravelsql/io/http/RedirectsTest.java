package dev.ravelsql.io.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import org.junit.jupiter.api.Test;

class RedirectsTest {
    private static final URI HOME = URI.create("https://data.example/s/x");

    @Test
    void httpsNeverLeadsToHttp() {
        assertThatThrownBy(() -> Redirects.follow("x", HOME, "http://data.example/s/x"))
                .hasMessageContaining("not https");
    }

    @Test
    void credentialsNeedTheSameOriginOrItsHttps() {
        URI plain = URI.create("http://data.example/s/x");
        assertThat(Redirects.mayAuthorize(HOME, URI.create("https://DATA.example:443/y")))
                .isTrue();
        assertThat(Redirects.mayAuthorize(plain, HOME)).isTrue();
        assertThat(Redirects.mayAuthorize(HOME, plain)).isFalse();
        assertThat(Redirects.mayAuthorize(HOME, URI.create("https://cdn.data.example/s/x")))
                .isFalse();
    }
}

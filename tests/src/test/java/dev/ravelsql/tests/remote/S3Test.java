package dev.ravelsql.tests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.tests.fixture.Dimension;
import dev.ravelsql.tests.fixture.Encoding;
import dev.ravelsql.tests.fixture.Grid;
import dev.ravelsql.tests.fixture.Variable;
import dev.ravelsql.tests.support.Ravel;
import dev.ravelsql.testservers.S3Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** SQL over a private bucket of a server that checks signatures. */
class S3Test {
    @TempDir
    static Path root;

    @AutoClose
    static S3Server server;

    @RegisterExtension
    final Ravel ravel = new Ravel();

    @BeforeAll
    static void serve() throws Exception {
        Grid grid =
                Grid.of(List.of(Variable.of("a b+c", Encoding.FLOAT32, List.of(new Dimension("x", 6)), i -> (double) i)
                        .chunked(List.of(2))
                        .storing(chunk -> chunk != 1)));
        grid.write(root.resolve("bucket/whole.zarr"));
        Files.delete(grid.write(root.resolve("bucket/listed.zarr")).resolve(".zmetadata"));
        Files.write(grid.write(root.resolve("bucket/damaged.zarr")).resolve("a b+c/2"), new byte[5]);
        server = new S3Server(root);
    }

    @Test
    void readsAStoreWithAnAbsentChunk() {
        ravel.engine().attach("g", "s3://bucket/whole.zarr", server.options());
        ravel.assertQuery("SELECT SUM(\"a b+c\"), COUNT(\"a b+c\") FROM g", "10 | 4");
    }

    @Test
    void listsAStoreThatIsNotConsolidated() {
        ravel.execute(attach("listed.zarr", S3Server.SECRET));
        ravel.assertQuery("SELECT MAX(\"a b+c\") FROM g", "5");
    }

    @Test
    void aDamagedChunkIsNamed() {
        ravel.execute(attach("damaged.zarr", S3Server.SECRET));
        ravel.assertFails("SELECT * FROM g", ErrorCode.CORRUPT_DATA, "a b+c/2");
    }

    @Test
    void aMissingStoreIsNamed() {
        ravel.assertFails(attach("missing.zarr", S3Server.SECRET), ErrorCode.STORE_NOT_FOUND, "missing.zarr");
    }

    @Test
    void aWrongSecretIsRefusedAndNotShown() {
        assertThat(ravel.assertFails(attach("whole.zarr", "not-the-secret"), ErrorCode.ACCESS_DENIED))
                .hasMessageNotContaining("not-the-secret");
    }

    @Test
    void aPlanShowsNoSecret() {
        ravel.execute(attach("whole.zarr", S3Server.SECRET));
        assertThat(ravel.query("EXPLAIN ANALYZE SELECT * FROM g").toString())
                .contains("Scan")
                .doesNotContain(S3Server.SECRET);
    }

    private static String attach(String store, String secret) {
        return "ATTACH 's3://bucket/%s' AS g (ENDPOINT '%s', KEY_ID '%s', SECRET '%s')"
                .formatted(store, server.url(), S3Server.KEY_ID, secret);
    }
}
